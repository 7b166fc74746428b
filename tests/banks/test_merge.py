import json

import pytest

from banks.enrichment.derivation import complete_bank
from banks.merge import merge_banks
from banks.parsers import BankError, read_bank
from interview.planning.questions import Bank

STACK = {"id": "stack", "question": "What is a stack?", "answer": "A stack returns the newest item."}
QUEUE = {"id": "queue", "question": "What is a queue?", "answer": "A queue returns the oldest item."}
HEAP = {"id": "heap", "question": "What is a heap?", "answer": "A heap returns the least item."}
EDITED_POINTS = [{"text": "Last in, first out", "weight": 2, "followUp": "Which item leaves next?"}]


class Store:
    def __init__(self):
        self.bank, self.source = None, {}

    def import_file(self, *questions):
        result = read_bank(json.dumps(questions).encode(), "lists.json")
        stored = self.bank and Bank.model_validate(self.bank)
        result, self.source = merge_banks(result, complete_bank(result.bank), stored, self.source)
        self.bank = result.bank.model_dump(mode="json", by_alias=True)
        return " ".join(map(str, result.problems + result.skipped))

    @property
    def ids(self):
        return [item["id"] for item in self.bank["questions"]]

    def __getitem__(self, name):
        return self.bank["questions"][self.ids.index(name)]


@pytest.fixture
def store():
    store = Store()
    store.import_file(STACK, QUEUE, HEAP)
    return store


def test_every_kind_of_edit_survives_imports_of_the_same_file(store):
    store["stack"].update(keyPoints=EDITED_POINTS, topic="Lists", question="Describe a stack.")
    store.bank.update(title="Week 1", practice=True)
    store.bank["questions"][1] = store["queue"] | {"id": "added"}
    edited = json.loads(json.dumps(store.bank))
    for _ in range(2):
        assert "stays out" in store.import_file(STACK, QUEUE, HEAP)
        assert store.bank == edited


def test_a_new_answer_rederives_points_and_reports_edited_ones(store):
    store["stack"]["keyPoints"] = EDITED_POINTS
    diagnostics = store.import_file(
        STACK | {"answer": "It grows upwards."}, QUEUE | {"answer": "It keeps order."}, HEAP
    )
    assert (store["stack"]["answer"], store["stack"]["keyPoints"]) == ("It grows upwards.", EDITED_POINTS)
    assert store["queue"]["keyPoints"][0]["text"] == "A queue keeps order"
    assert "stack?”: its answer changed" in diagnostics
    assert "queue" not in diagnostics


def test_the_file_wins_where_both_changed_and_says_so(store):
    store["stack"]["keyPoints"] = EDITED_POINTS
    assert "changes the key points" in store.import_file(STACK | {"keyPoints": ["From the file"]}, QUEUE, HEAP)
    assert store["stack"]["keyPoints"][0]["text"] == "From the file"


def test_a_row_that_fails_keeps_its_stored_question_until_it_is_fixed(store):
    before = store["queue"]
    assert "kept as it is stored" in store.import_file(
        STACK, QUEUE | {"keyPoints": [{"text": "x", "weight": -1}]}, HEAP
    )
    assert (store.ids, store["queue"]) == (["stack", "queue", "heap"], before)
    assert not store.import_file(STACK, QUEUE | {"answer": "It keeps order."}, HEAP)
    assert store["queue"]["keyPoints"][0]["text"] == "A queue keeps order"


def test_a_question_absent_from_the_file_is_removed_unless_it_was_edited(store):
    store["stack"]["keyPoints"] = EDITED_POINTS
    assert "queue?”: not in the file, so this import removes it" in store.import_file(HEAP)
    assert store.ids == ["stack", "heap"]


def test_a_bank_that_came_from_no_file_keeps_its_key_points(store):
    store["stack"]["keyPoints"], store.source = EDITED_POINTS, {}
    store.import_file(STACK)
    assert (store.ids, store["stack"]["keyPoints"]) == (["stack"], EDITED_POINTS)


def test_an_import_that_would_leave_nothing_is_refused(store):
    del store.bank["questions"][0]
    with pytest.raises(BankError, match="0 questions"):
        store.import_file(STACK)


def import_export(store, edit=lambda questions: None):
    questions = json.loads(json.dumps(store.bank["questions"]))
    edit(questions)
    return store.import_file(*questions)


@pytest.mark.parametrize("is_derived", [True, False])
def test_edits_survive_an_import_of_the_export_and_then_of_the_file(store, is_derived):
    originals = [STACK, QUEUE, HEAP] if is_derived else json.loads(json.dumps(store.bank["questions"]))
    store.bank, store.source = None, {}
    store.import_file(*originals)
    store["stack"]["keyPoints"] = EDITED_POINTS
    store.bank["questions"][1] = store["queue"] | {"id": "added"}
    edited = json.loads(json.dumps(store.bank))
    assert not import_export(store)
    store.import_file(*originals)
    assert store.bank == edited


def test_an_edit_made_in_the_export_survives_the_original_file(store):
    import_export(store, lambda questions: questions[0].update(keyPoints=EDITED_POINTS, answer="Newest first."))
    store.import_file(STACK, QUEUE, HEAP)
    assert (store["stack"]["keyPoints"], store["stack"]["answer"]) == (EDITED_POINTS, "Newest first.")


def test_accepted_phrasings_survive_a_file_that_changes_the_key_points(store):
    store["stack"]["keyPoints"][0].update(accepted=["LIFO"], misconceptions=["Oldest first"])
    store.import_file(STACK | {"keyPoints": [STACK["answer"], "It has a top"]}, QUEUE, HEAP)
    kept, added = store["stack"]["keyPoints"]
    assert (kept["accepted"], kept["misconceptions"], added["text"]) == (["LIFO"], ["Oldest first"], "It has a top")


def test_a_source_without_code_digests_still_merges(store):
    for digests in store.source.values():
        digests.pop("code", None)
    store["stack"]["code"] = "pop()"
    assert not store.import_file(STACK, QUEUE, HEAP)
    assert store["stack"]["code"] == "pop()"
