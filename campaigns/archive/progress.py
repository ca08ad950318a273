"""Long work is a generator that yields how far it has got, and returns its result."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeAlias, TypeVar

from tqdm import tqdm

Result = TypeVar("Result")


class Progress(NamedTuple):
    stage: str
    done: int
    total: int

    @property
    def percent(self) -> int:
        return min(100, 100 * self.done // max(self.total, 1))


Steps: TypeAlias = Generator[Progress, None, Result]


def finish(steps: Steps[Result], show: Callable[[Progress], object] | None = None) -> Result:
    try:
        while True:
            progress = next(steps)
            if show:
                show(progress)
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        steps.close()


def finish_with_bar(steps: Steps[Result]) -> Result:
    """The bar goes to standard error, and only if that is a terminal."""
    layout = "{l_bar}{bar}|"
    with tqdm(total=100, disable=None, leave=False, delay=1, bar_format=layout, miniters=0) as bar:

        def show(progress: Progress) -> None:
            bar.set_description(progress.stage, refresh=False)
            bar.update(progress.percent - bar.n)

        return finish(steps, show)
