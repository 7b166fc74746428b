"""The interview state machine, the dialog policy and the interviewer's scripts."""
