"""Compression for the journal's rows, which are too short to compress well on their own."""

import zlib

_WINDOW = -12
_WORTH_COMPRESSING = 60
_COMMON = (
    b'"prompts":[{"id":,"key":"A","since":,"shown":{"seat":"A","kind":"play","text":"","detail":"",'
    b'"back":"Corrections","choices":[{"button":"1","label":"","command":{"do":"activate","disc":"'
    b'{"version":1,"game":{"phase":"play","turn":{"player":0,"actor":null,"moves":2,"attacks":2,'
    b'"declared":null},"discs":[{"life":5,"ready":true,"status":"table"},{"life":0,"ready":false,'
    b'"status":"defeated"}],"scores":[0,0],"exits":[0,0]},"log":[" attacks: takes 1 and falls moves'
    b' plays ],"ruling":{"number":,"text":"","reason":"a clack, then rang, no clack","by":'
    b'"players"},"heard":null,"doubt":null,"fishing":false,"again":false},"amended":false}'
    b'"calibration":{"hits":{"times":0.0,"trials":},"false_alarms":,"clacks":{"count":,"mean":,'
    b'"variance":},"noises":"undeclared":"crosstalk":{"kind":"standing","head":,"asking":false,'
    b'"tally_chosen":false,"window":{"knocks":[],"held":[],"turn_began":,"declared_at":,'
    b'"touched_at":,"loaded_trays":{}},"terrain":{"blocks":["block-1","edge-north"],'
    b'"unsensed":false}'
    b'{"steps":[],"events":["listening"],"trail":[{"kind":"touch"{"kind":"knock","now":,"heard_to":,'
    b'"lost_at":-1000000000000.0,"due":,"sensor":"surface-","peak":'
    b'{"source":"bridge","boot":"","seq":,"t":,"value":1,"button":"","sent":'
)
"""Part of the journal's format: rows that were written with it cannot be read with any other."""


def pack(data: bytes) -> bytes:
    """JSON never begins with z, so that marks a compressed row."""
    if len(data) <= _WORTH_COMPRESSING:
        return data
    packer = zlib.compressobj(2, wbits=_WINDOW, memLevel=4, zdict=_COMMON)
    return b"z" + packer.compress(data) + packer.flush()


def unpack(blob: bytes) -> bytes:
    if not blob.startswith(b"z"):
        return blob
    return zlib.decompressobj(_WINDOW, zdict=_COMMON).decompress(blob[1:])
