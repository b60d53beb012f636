"""DataPanel's work: read the files, and describe the network that is then on show."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...io.read.questions import LoadError
from ...network import Network
from ..kit.job import Job, Result
from ..kit.settings import OWN, Values
from ..kit.stage import graph_payload
from ..kit.state import State
from .attempt import Attempt, attempt, same_network
from .facts import classes_of, facts, is_drawn
from .preview import preview, report_lines
from .settings import PANELS, shown_part


@dataclass(frozen=True)
class Loaded:
    net: Network  #: the network on show. After a failure it is still the previous one
    tried: Attempt  #: the reading of the panel's files
    good: Attempt  #: that of the files which its own network came from


def compute(job: Job, state: State, folder: Path) -> Iterator[Result]:
    def read(files: dict[str, str], options: Values) -> Attempt:
        paths = [folder / path for path in files.values()]
        key = files, options, [path.stat().st_mtime_ns for path in paths if path.exists()]
        return job.memo.get("read", key, lambda: attempt(folder, files, options), keep=2)

    now, source = reading_of(state.values), reading_of(state.source)
    tried, net, own = read(**now), state.net, None
    if now == source and "edges" in tried.files and state.own:
        tried = _against(tried, state.own, folder)
        net = shown_part(state.own, state.values) if state.values["example"] == OWN else net
    elif tried.net is not None:
        own, source = tried.net, now
        net = shown_part(own, state.values)
    good = tried if now == source else read(**source)
    offers = [
        {"name": name, "words": each.words, "hint": each.hint, "fits": each.suits(net)}
        for name, each in PANELS.items()
    ]
    scene = facts(net) | {"panels": offers, "report": report_lines(net, good, now == source)}
    if is_drawn(net):
        scene |= {"graph": graph_payload(net), "codes": classes_of(net)[1]}
    # Buttons take the place of the advice that an error gives in Python.
    error = tried.error.problem if isinstance(tried.error, LoadError) else tried.error
    yield Result(
        {"sheet": preview(tried, joinable(state), source), "scene": scene},
        Loaded(net, tried, good),
        {"example": OWN} if own else {},
        own,
        None if error is None else str(error),
    )


def reading_of(values: Values | None) -> Values:
    return {name: values[name] if values else {} for name in ("files", "options")}


def joinable(state: State) -> dict[str, str]:
    """The files of the network on show, which a table that came alone was not joined to."""
    files, options = reading_of(state.source).values()
    is_new = {*files.values()}.isdisjoint(state.values["files"].values())
    return files if is_new and "edges" in files and not options.get("points") else {}


def _against(tried: Attempt, own: Network, folder: Path) -> Attempt:
    """A network that was saved, or that Undo has brought back, stays whatever its files now say."""
    if not all((folder / path).exists() for path in tried.files.values()):
        return Attempt(tried.files, tried.options, saved="gone")
    if tried.net is None or not (tried.net is own or same_network(own, tried.net)):
        return Attempt(tried.files, tried.options, saved="changed")
    own._origin = tried.net._origin
    return tried
