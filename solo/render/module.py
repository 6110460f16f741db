"""An adventure as a printable web page, with its charts."""

from solo.render.charts import living_world, scene_map
from solo.render.pages import page
from solo.render.results import View
from solo.render.templates import render


def module_page(stem: str, variables: View) -> str:
    """`stem` is `adventure` or `handout`, and names both the template and the variable with the title."""
    adventure, figures = variables.get("adventure"), {}
    if adventure:
        figures = {
            "world": render(
                "chart.svg.j2", id="world", title="The living world", chart=living_world(adventure), arrows=False
            ),
            "scenes": render(
                "chart.svg.j2", id="scenes", title="How the scenes lead on", chart=scene_map(adventure), arrows=True
            ),
        }
    return page(render(f"{stem}.md.j2", **variables, as_page=True), variables[stem]["title"], stem, figures)
