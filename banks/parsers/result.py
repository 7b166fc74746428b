"""The result of parsing a file: a bank and its diagnostics, or an error."""

from collections.abc import Sequence
from dataclasses import dataclass

from banks.diagnostics import QUESTION_LOSS_CODES, WHOLE_INPUT, Code, Diagnostic, Location, create_diagnostic
from interview.planning.questions import Bank

_MAX_PROBLEMS_IN_MESSAGE = 20


@dataclass(frozen=True, slots=True)
class ParseResult:
    bank: Bank
    """As written, plus question ids. `banks.enrichment.derivation.complete_bank` derives the rest."""
    problems: tuple[Diagnostic, ...]
    """What the teacher should correct."""
    skipped: tuple[Diagnostic, ...]
    """Parts that are not interview questions: choice questions, titles, other headings and columns."""

    @property
    def lost_questions(self) -> list[Diagnostic]:
        """The problems that excluded a question from `bank`."""
        return [problem for problem in self.problems if problem.code in QUESTION_LOSS_CODES]


class BankError(ValueError):
    """The file yields no bank. The message lists the location and cause of each problem."""

    def __init__(self, problems: Sequence[Diagnostic]) -> None:
        super().__init__(problems)
        self.problems = tuple(problems)

    @classmethod
    def from_code(cls, code: Code, location: Location = WHOLE_INPUT, **params: object) -> BankError:
        return cls([create_diagnostic(location, code, **params)])

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:_MAX_PROBLEMS_IN_MESSAGE]]
        omitted_count = len(self.problems) - len(lines)
        return "\n".join([*lines, f"and {omitted_count} more"] if omitted_count else lines)
