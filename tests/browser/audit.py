"""Checks whatever a visitor is looking at with axe-core, and for motion."""

from axe_playwright_python.base import AXE_SCRIPT

# What lies behind a modal dialog is out of reach, so an open one is checked alone.
FINDINGS = """async (part) => {
    const scope = document.querySelector(part ?? "dialog[open]") ?? document;
    const { violations } = await axe.run(scope, { resultTypes: ["violations"] });
    const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return [
        ...grave.flatMap(({ id, nodes }) =>
            nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`)),
        ...document.getAnimations().map(({ effect }) => `motion in ${effect.target.outerHTML}`),
    ];
}"""


class Audit:
    """Gathers the findings of many screens, so that one run reports them all."""

    def __init__(self):
        self.findings = []

    def __call__(self, visitor, screen, part=None):
        """Visitors ask for reduced motion, so anything that moves is a finding too."""
        if not visitor.page.evaluate("'axe' in window"):
            visitor.page.evaluate(AXE_SCRIPT)
        self.findings += [f"{screen}: {one}" for one in visitor.page.evaluate(FINDINGS, part)]
