"""The Ontology view."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter

from webgenre.authoring.locations import Locations
from webgenre.ontology import Genre, Module, Ontology
from webgenre.workbench.routes import QUEUED, CurrentWorkbench

router = APIRouter(dependencies=[QUEUED])


@router.get("/ontology")
def taxonomy(workbench: CurrentWorkbench) -> dict[str, Any]:
    ontology = workbench.workspace.ontology
    shared = ontology.shared_modules
    modules = [
        {name: getattr(module, name) for name in ("name", "element", "role", "description")}
        | {"shared": module.name in shared}
        for module in ontology.modules.values()
    ]
    return {"genres": list(map(_genre, ontology.genres.values())), "modules": modules}


@router.get("/ontology/rules")
def rules(module: str, workbench: CurrentWorkbench) -> dict[str, Any]:
    ontology = workbench.workspace.ontology
    return _rules(ontology, ontology.modules[module]) if module in ontology.modules else {"rules": [], "fields": []}


def _genre(genre: Genre) -> dict[str, Any]:
    return {
        "element": genre.element,
        "description": genre.description,
        "lineage": genre.lineage,
        "modules": sorted(genre.modules),
        "bounds": list(map(asdict, genre.bounds)),
        "condition": genre.condition and genre.condition.text,
    }


def _rules(ontology: Ontology, module: Module) -> dict[str, Any]:
    own, locations = [rule for rule in ontology.rules if rule.module == module.name], Locations()
    return {
        "fields": sorted({marker.element for rule in own for marker in rule.marker.walk()} - {module.element}),
        "rules": [
            {
                "name": rule.name,
                "priority": rule.priority,
                "source": asdict(locations.of_subject(rule.marker.select)),
                "match": rule.written,
                "hel": rule.is_hel,
                "hosts": rule.hosts,
            }
            for rule in own
        ],
    }
