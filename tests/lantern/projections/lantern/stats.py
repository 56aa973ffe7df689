from ..review.stats_profile import StatsProfile


class LanternProfile(StatsProfile):
    dice = (1, 6)


PROFILE = LanternProfile()
