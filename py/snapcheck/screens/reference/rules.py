"""The Rules screen: the current scene's rules, which also print on one page."""

from typing import override

from markupsafe import Markup

from snapcheck.app.app import App
from snapcheck.app.handlers import handler
from snapcheck.app.screen import Screen
from snapcheck.caching import cache_results
from snapcheck.components.controls import render_button, render_disclosure
from snapcheck.components.layout import ScreenContent
from snapcheck.components.markup import render_template
from snapcheck.rules.fight import Options
from snapcheck.rules.scene import Scene
from snapcheck.screens.routes import open_route
from snapcheck.text.formatting import describe_consequence_rule
from snapcheck.text.rulebook import CREDIT, Rule, build_rulebook
from snapcheck.text.rules_summary import CORE_IDEA, TRIGGERS, summarize_rules


class RulesScreen(Screen):
    name = "rules"

    def __init__(self, app: App, target_code: str) -> None:
        super().__init__(app)
        self._target_code = target_code  # of the rule to scroll to
        self._shows_clauses = bool(target_code)

    @handler
    def toggle_clauses(self) -> None:
        self._shows_clauses = not self._shows_clauses

    @handler
    def print_rules(self) -> None:
        self.app.platform.print_page()

    @override
    def render_content(self) -> ScreenContent:
        fight, footer = self.session.fight, [render_button("Print", self.print_rules())]
        if fight.scene.supports:
            footer.append(render_button("Scene card", open_route("scene-card")))
        body = _render_rules(fight.scene, fight.options, self._target_code, self._shows_clauses)
        return ScreenContent(f"Rules: {fight.scene.name}", body, footer)


@cache_results(2)
def _render_rules(scene: Scene, options: Options, target_code: str, shows_clauses: bool) -> Markup:
    """Render the rules. The numbered clauses are always in the markup, because they print."""
    summary = [render_template(t"<li>{line}</li>") for line in summarize_rules(scene, options)]
    sections = []
    for title, rules in build_rulebook(scene, options).items():
        sections.append(render_template(t"<h2>{title}</h2>"))
        sections += [_render_rule(rule, rule.code == target_code) for rule in rules]
    idea = render_template(t'<p class="lead">{CORE_IDEA}</p>') if scene.supports else ""
    disclosure = render_disclosure("Every rule", RulesScreen.toggle_clauses(), shows_clauses)
    return render_template(
        t'<div class="rules">{idea}<h2>In brief</h2><ul class="rules-summary">{summary}</ul>'
        t"{_render_consequences(scene) if scene.supports else ''}{disclosure}"
        t'<div class="clauses{"" if shows_clauses else " is-folded"}">{sections}</div>'
        t'<p class="note">{CREDIT}</p></div>'
    )


def _render_consequences(scene: Scene) -> Markup:
    rows = [
        render_template(
            t'<tr><th scope="row">{trigger}</th>'
            t"<td>{describe_consequence_rule(scene, slot)}</td></tr>"
        )
        for slot, trigger in TRIGGERS.items()
    ]
    return render_template(
        t'<table class="consequences"><caption>What happens</caption>{rows}</table>'
    )


@cache_results(256)
def _render_rule(rule: Rule, is_target: bool) -> Markup:
    ruling = render_template(t" <em>{rule.label}:</em> {rule.ruling}") if rule.ruling else ""
    marker = " data-sought" if is_target else ""
    return render_template(
        t'<p id="rule-{rule.code}"{marker}><b>{rule.code}</b> {rule.text}{ruling}</p>'
    )
