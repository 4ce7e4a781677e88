import gc

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Cached rulesets make a large heap that stays, and looking through it often costs a good part of the run.
gc.set_threshold(50_000)
