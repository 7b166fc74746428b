import json

import pytest

from interview.scoring.verdicts import KeyPointResult, Verdict
from marking.agreement import ScoreAgreement, VerdictAgreement
from marking.evaluation import EvaluationError, evaluate_file

ROW = {"id": "a", "question": "栈有什么特点？", "reference": "后进先出。只能在栈顶插入和删除。", "answer": "后进先出"}


def write_rows(directory, *rows, encoding="utf-8"):
    path = directory / "rows.jsonl"
    lines = (row if isinstance(row, str) else json.dumps(row, ensure_ascii=False) for row in rows)
    path.write_text("\r\n".join(lines), encoding=encoding)
    return path


def read_json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


async def test_rows_are_marked_in_order_and_compared_with_the_human_marks(offline_judge, tmp_path):
    answers = {"全": (ROW["reference"], 10), 2: ("后进先出", 6), "none": ("", 0)}
    rows = [ROW | {"id": id, "answer": text, "score": score, "max_score": 10} for id, (text, score) in answers.items()]
    path = write_rows(tmp_path, *rows, "", ROW, ROW, encoding="utf-8-sig")
    agreement = (await evaluate_file(offline_judge, path, tmp_path / "marks.jsonl")).scores
    marks = read_json_lines(tmp_path / "marks.jsonl")
    assert [row["id"] for row in marks] == ["全", 2, "none", "a", "a"]
    assert marks[0]["mark"] == 1 > marks[1]["mark"] >= 0.5 > marks[2]["mark"] == 0
    assert marks[3]["mark"] == marks[1]["mark"]  # the human mark is not an input
    assert (agreement.answer_count, agreement.spearman) == (3, pytest.approx(1))


async def test_labelled_key_points_are_compared_with_the_verdicts(offline_judge, tmp_path):
    row = {"id": 1, "question": ROW["question"], "key_points": ["后进先出", "可以用数组实现"], "answer": "后进先出"}
    evaluation = await evaluate_file(offline_judge, write_rows(tmp_path, row | {"labels": ["covered", "missed"]}))
    assert (evaluation.verdicts.right_covered, evaluation.verdicts.absent_covered) == (1, 0)
    assert str(evaluation).startswith("Key points with a label       2\n")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{oops", "Invalid JSON"),
        ("[1]", "object"),
        ({key: value for key, value in ROW.items() if key != "reference"}, "reference: Field required"),
        (ROW | {"reference": "。"}, "no words"),
        (ROW | {"score": 6, "max_score": 5}, "max_score"),
        (ROW | {"score": 3}, "max_score"),
        (ROW | {"score": "good", "max_score": 5}, "score: Input should be a valid number"),
        (ROW | {"labels": ["covered"]}, "labels has 1 items, but key_points has 0"),
    ],
)
async def test_an_invalid_row_is_reported_before_anything_is_written(offline_judge, tmp_path, row, cause):
    with pytest.raises(EvaluationError, match=f"line 2: .*{cause}"):
        await evaluate_file(offline_judge, write_rows(tmp_path, ROW, row), tmp_path / "marks.jsonl")
    assert not (tmp_path / "marks.jsonl").exists()


async def test_unusable_files_are_rejected(offline_judge, tmp_path):
    with pytest.raises(EvaluationError, match="no rows"):
        await evaluate_file(offline_judge, write_rows(tmp_path, ""))
    with pytest.raises(EvaluationError, match="not UTF-8"):
        await evaluate_file(offline_judge, write_rows(tmp_path, ROW, encoding="gb18030"))
    path = write_rows(tmp_path, ROW)
    with pytest.raises(EvaluationError, match="overwrite"):
        await evaluate_file(offline_judge, path, path)
    assert read_json_lines(path) == [ROW]


def test_score_agreement_with_tied_ranks():
    agreement = ScoreAgreement.from_marks([0, 0.5, 0.5, 1], [0, 0.2, 0.8, 1])
    assert agreement.pearson == pytest.approx(0.5 / (0.5 * 0.68) ** 0.5)
    assert agreement.spearman == pytest.approx(0.9**0.5)
    assert agreement.mean_absolute_error == pytest.approx(0.15)
    assert agreement.root_mean_square_error == pytest.approx(0.045**0.5)


@pytest.mark.parametrize("expected", [[], [1], [1, 1]])
def test_an_undefined_correlation_is_not_reported_as_zero(expected):
    agreement = ScoreAgreement.from_marks([0.2, 0.9][: len(expected)], expected)
    assert agreement.pearson is agreement.spearman is None
    assert "undefined" in str(agreement)


def test_verdict_agreement_counts_flagged_results_separately():
    covered, flagged = KeyPointResult(Verdict.COVERED, 1), KeyPointResult(Verdict.MISSED, 0, needs_review=True)
    pairs = [(covered, "covered"), (flagged, "covered"), (covered, "wrong"), (covered, "covered")]
    assert VerdictAgreement.from_results(pairs) == VerdictAgreement(4, 2 / 3, 1, None, 0.25, 2 / 3)
