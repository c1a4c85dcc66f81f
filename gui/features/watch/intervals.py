"""How often the window offers to check."""

from pagepluck.core.i18n import tr


def intervals() -> dict[str | None, str]:
    return {
        "15m": tr("Every 15 minutes"),
        "1h": tr("Every hour"),
        "6h": tr("Every 6 hours"),
        "1d": tr("Every day"),
        "1w": tr("Every week"),
        None: tr("Only when I ask"),
    }
