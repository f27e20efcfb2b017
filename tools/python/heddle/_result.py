"""A result as objects. docs/reference/results.md says what each field means."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Occupancy:
    blocks_per_core: int
    theoretical: float
    achieved: float | None
    limiter: str


@dataclass(frozen=True)
class Resources:
    registers: int
    registers_estimated: bool
    scalar_registers: int
    shared_bytes: int
    local_bytes: int


@dataclass(frozen=True)
class Sampling:
    fraction: float
    error: float


@dataclass(frozen=True)
class Energy:
    total_j: float
    average_w: float
    over_limit: bool
    components: dict[str, float] = field(repr=False)


@dataclass(frozen=True)
class Check:
    name: str
    status: str
    message: str


@dataclass(frozen=True)
class Gain:
    change: str
    set: list[str]
    time_us: float | None
    speedup: float | None
    failure: str | None


@dataclass(frozen=True)
class Totals:
    """What needs timing is None in functional mode."""

    cycles: int | None
    time_us: float | None
    ipc: float | None
    energy: Energy | None
    warp_instructions: int
    thread_instructions: int
    sampled: Sampling | None
    counters: dict[str, float] = field(repr=False)
    stalls: dict[str, int] | None = field(repr=False)


@dataclass(frozen=True)
class Launch(Totals):
    kernel: str
    isa: str
    compiler: str
    grid: list[int]
    block: list[int]
    resources: Resources
    occupancy: Occupancy
    bottleneck: str | None
    utilisation: dict[str, float] | None = field(repr=False)


@dataclass(frozen=True)
class Result(Totals):
    """Its own figures are the totals of its launches, and `json` has everything."""

    gpu: str
    trust: str
    mode: str
    checks: list[Check]
    warnings: list[str]
    launches: list[Launch] = field(repr=False)
    sensitivity: list[Gain] = field(repr=False)
    config: dict[str, Any] = field(repr=False)
    json: dict[str, Any] = field(repr=False)

    @property
    def passed(self) -> bool:
        """No expectation failed, and no bug was found."""
        return all(check.status != "failed" for check in self.checks) and not self.json.get("findings")


def made(kind: type[T], values: dict[str, Any], **parts: Any) -> T:
    if "sampled" in values:
        parts["sampled"] = Sampling(values["sampled"]["fraction"], values["sampled"]["error"])
    if "energy" in values:
        parts["energy"] = made(Energy, values["energy"])
    described: Any = kind
    return kind(**{each.name: values.get(each.name) for each in fields(described)} | parts)


def result_of(json: dict[str, Any]) -> Result:
    launches = [
        made(Launch, each, resources=made(Resources, each["resources"]), occupancy=made(Occupancy, each["occupancy"]))
        for each in json["launches"]
    ]
    return made(
        Result,
        json | json["total"],
        launches=launches,
        checks=[made(Check, check) for check in json["checks"]],
        sensitivity=[made(Gain, gain) for gain in json.get("sensitivity", [])],
        json=json,
    )
