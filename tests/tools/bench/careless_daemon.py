"""A daemon with the faults that `bench --faults` is there to catch."""

from dueltable.cli.main import main
from dueltable.storage import recovery
from dueltable.storage.journal import Journal
from dueltable.storage.serialization import unpack_input

commit, open_table = Journal.commit, recovery.open_table


def forgetful_commit(journal, transaction):
    """It keeps no command ids, and acknowledges releases that it does not store."""
    transaction.commands.clear()
    transaction.inputs[:] = [row for row in transaction.inputs if not is_release(row)]
    commit(journal, transaction)


def is_release(row):
    return row.topic.startswith("reading/") and '"value":0' in unpack_input(row.data)[0]


def open_afresh(files):
    """It throws away its journal at each start, and says nothing."""
    for path in files.folder.glob(f"{files.journal.name}*"):
        path.unlink()
    files.backup.unlink(missing_ok=True)
    files.progress.unlink(missing_ok=True)
    return open_table(files)


Journal.commit = forgetful_commit
recovery.open_table = open_afresh
main()
