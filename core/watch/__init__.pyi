from .alert_addresses import load_service as load_service
from .alerts import announce as announce
from .cron import system_line as system_line
from .page_cache import PagePair as PagePair, load_page_pairs as load_page_pairs
from .reference_pages import (
    check_against_reference as check_against_reference,
    load_reference_page as load_reference_page,
)
from .refresh import Refresh as Refresh
from .refresh_result import RefreshResult as RefreshResult
from .repair_proposal import (
    RepairedPart as RepairedPart,
    RepairProposal as RepairProposal,
    propose_repair as propose_repair,
)
from .schedule import Schedule as Schedule, parse_interval as parse_interval
