"""Remembers answers on the module, class or variable that they are about, so that they are freed along with it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

Subject = TypeVar("Subject")
Answer = TypeVar("Answer")


def remembered(*, in_a_cycle: object = None) -> Callable[[Callable[[Subject], Answer]], Callable[[Subject], Answer]]:
    """Works an answer out once. If that leads back to itself, as a circular import does, it is `in_a_cycle`."""

    def decorate(work_out: Callable[[Subject], Answer]) -> Callable[[Subject], Answer]:
        key = f"{work_out.__module__}.{work_out.__qualname__}"

        @wraps(work_out)
        def recall(subject: Subject) -> Answer:
            answers: dict[str, Answer] = vars(subject)
            if key not in answers:
                vars(subject)[key] = in_a_cycle
                answers[key] = work_out(subject)
            return answers[key]

        return recall

    return decorate


def forget(subject: object) -> None:
    for key in [key for key in vars(subject) if "." in key]:
        del vars(subject)[key]
