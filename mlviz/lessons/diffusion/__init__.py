"""How does noise become a picture? Diffusion, first in the plane and then on digits."""

from mlviz.course.lesson import Lesson
from mlviz.lessons.diffusion import digits, plane, practice
from mlviz.maths import diffusion, digit_denoiser, plane_denoiser

LESSON = Lesson(
    __file__,
    scenes=[
        plane.DISSOLVING,
        plane.ARROWS,
        plane.SAMPLING,
        plane.LEARNING,
        practice.SCENE,
        digits.SCENE,
    ],
    code=[diffusion.votes, diffusion.walk_back, plane_denoiser.learn, digit_denoiser.guided],
)
