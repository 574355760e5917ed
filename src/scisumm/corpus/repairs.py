"""The record of what a reader had to mend or leave out."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Repair:
    topic: str
    where: str  # a file, or a row of it counted from 1
    what: str  # the irregularity and its reading; equal for all cases of one kind


@dataclass
class RepairLog:
    topic: str
    repairs: list[Repair] = field(default_factory=list)

    def note(self, where: str, what: str, when: object = True) -> None:
        if when:
            self.repairs.append(Repair(self.topic, where, what))
