"""Loads the judge's models once, and runs them off the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from marking.base import count_entailment_threads
from marking.cross_encoder import CrossEncoder
from marking.model_specs import ENTAILMENT_MODEL, SMALL_MODEL, STRUCTURE_MODEL, ModelSpec
from marking.relevance import RelevanceModel
from marking.text_encoder import TextEncoder
from marking.tokenizer import JudgeTokenizer
from providers.model_store import ModelStore
from providers.priority import lower_priority


class LazyModel[M]:
    """A model that is loaded on first use, and the threads that run it."""

    def __init__(self, load: Callable[[], M], executor: ThreadPoolExecutor) -> None:
        self._load, self._executor, self._lock = cache(load), executor, threading.Lock()

    def get_model(self) -> M:
        """Block until the model is loaded."""
        with self._lock:
            return self._load()

    async def run_job[T](self, function: Callable[[M], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._executor, lambda: function(self.get_model()))


class ModelRuntime:
    """Each neural model has its own threads, so the live path never queues behind marking.

    A job is one forward pass: a long answer alternates with short ones, and a cancelled caller starts no more.
    """

    def __init__(self, store: ModelStore, entailment_niceness: int = 0) -> None:
        def load_text_encoder(spec: ModelSpec) -> TextEncoder:
            return TextEncoder(store, spec, self.small_tokenizer.get_model())

        small_executor = ThreadPoolExecutor(1, "judge-small")
        self.small_tokenizer = LazyModel(partial(JudgeTokenizer, store, SMALL_MODEL), small_executor)
        self.entailment_tokenizer = LazyModel(partial(JudgeTokenizer, store, ENTAILMENT_MODEL), small_executor)
        self.relevance = LazyModel(lambda: RelevanceModel(store, self.small_tokenizer.get_model()), small_executor)
        self.classifier = LazyModel(partial(load_text_encoder, SMALL_MODEL), small_executor)
        self.structure = LazyModel(
            partial(load_text_encoder, STRUCTURE_MODEL), ThreadPoolExecutor(1, "judge-structure")
        )
        self.entailment = LazyModel(
            lambda: CrossEncoder(store, self.entailment_tokenizer.get_model()),
            ThreadPoolExecutor(count_entailment_threads(), "judge-entailment", lower_priority, (entailment_niceness,)),
        )

    def load_models(self) -> None:
        """Block while the models are downloaded, converted and loaded."""
        for model in self.entailment, self.classifier, self.structure, self.relevance:
            model.get_model()
