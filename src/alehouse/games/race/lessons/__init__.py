"""The race's lessons: the base game, and then each expansion by its rulebook's own examples."""

from alehouse.drawing.lessons import Course
from alehouse.games.race.lessons import dice_master, market, trip


class RaceCourse(Course):
    lessons = (trip.LESSON, market.LESSON, dice_master.LESSON)
