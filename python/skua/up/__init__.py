"""skua as an engine of unified-planning. Importing this registers it, under the name "skua", in the global environment."""

from unified_planning.environment import Environment, get_environment

from skua.up.engine import SkuaEngine

__all__ = ["SkuaEngine", "register"]


def register(environment: Environment | None = None) -> None:
    """Adds the engine to an environment of unified-planning."""
    factory = get_environment(environment).factory
    if "skua" not in factory.engines:
        factory.add_engine("skua", "skua.up.engine", "SkuaEngine")


register()
