from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=300, database=None)
settings.register_profile("fuzz", deadline=None, max_examples=50_000, database=None)
settings.load_profile("seeded")
