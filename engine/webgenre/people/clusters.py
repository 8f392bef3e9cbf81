"""Union-find over records, in which a user's word comes first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, Protocol, Self, TypeVar


class Traits(Protocol):
    """What is known of a cluster as a whole."""

    def absorb(self, other: Self) -> None: ...


_T = TypeVar("_T", bound=Traits)


class Clusters(Generic[_T]):
    """Records are known by their places in a list."""

    def __init__(self, traits: Sequence[_T], same: Iterable[tuple[int, int]], apart: Iterable[tuple[int, int]]) -> None:
        """A record that is `apart` from itself joins only those that it is the `same` as."""
        self._parents = list(range(len(traits)))
        self._sizes = [1] * len(traits)
        self._traits = traits
        self._apart: dict[int, set[int]] = {}
        self._alone = set[int]()
        for one, other in same:
            self._unite(self.root(one), self.root(other))
        for one, other in apart:
            if one == other:
                self._alone.add(one)
            else:
                self._apart.setdefault(self.root(one), set()).add(other)
                self._apart.setdefault(self.root(other), set()).add(one)

    def root(self, place: int) -> int:
        parents = self._parents
        while parents[place] != place:
            parents[place] = parents[parents[place]]
            place = parents[place]
        return place

    def traits(self, place: int) -> _T:
        return self._traits[self.root(place)]

    def are_kept_apart(self, one: int, other: int) -> bool:
        if one in self._alone or other in self._alone:
            return True
        return self.root(other) in map(self.root, self._apart.get(self.root(one), ()))

    def join(self, one: int, other: int, may_join: Callable[[_T, _T], bool]) -> bool:
        """Whether two clusters have become one."""
        if self.root(one) == self.root(other) or self.are_kept_apart(one, other):
            return False
        if is_joined := may_join(self.traits(one), self.traits(other)):
            self._unite(self.root(one), self.root(other))
        return is_joined

    def __iter__(self) -> Iterator[list[int]]:
        members: dict[int, list[int]] = {}
        for place in range(len(self._parents)):
            members.setdefault(self.root(place), []).append(place)
        return iter(members.values())

    def _unite(self, one: int, other: int) -> None:
        if one == other:
            return
        small, large = sorted((one, other), key=self._sizes.__getitem__)
        self._parents[small] = large
        self._sizes[large] += self._sizes[small]
        self._traits[large].absorb(self._traits[small])
        if small in self._apart:
            self._apart.setdefault(large, set()).update(self._apart.pop(small))
