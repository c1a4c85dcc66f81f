from .alert_addresses import (
    describe_address as describe_address,
    email_address as email_address,
    load_service as load_service,
    read_alert_addresses as read_alert_addresses,
)
from .alerts import Announcement as Announcement, announce as announce, send_test as send_test
from .conditional_request_cache import PagePair as PagePair, load_page_pairs as load_page_pairs
from .job_setup import set_up_job as set_up_job, withdraw_job as withdraw_job
from .next_due_time import first_refresh as first_refresh, is_due as is_due, next_refresh as next_refresh
from .reference_pages import (
    check_against_reference as check_against_reference,
    load_reference_page as load_reference_page,
)
from .refresh import Refresh as Refresh
from .refresh_result import OutgrownList as OutgrownList, RefreshResult as RefreshResult
from .repair_proposal import (
    RepairedPart as RepairedPart,
    RepairProposal as RepairProposal,
    propose_repair as propose_repair,
)
from .schedule import Schedule as Schedule, parse_interval as parse_interval
from .unattended_refresh import (
    JobOutcome as JobOutcome,
    JobRefresh as JobRefresh,
    record_refresh as record_refresh,
    undo_job as undo_job,
)
