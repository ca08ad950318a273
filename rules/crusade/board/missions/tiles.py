"""The 12x12 boards that the ready missions are built from.

``#`` is solid hull, ``=`` a corridor, and each letter a room. An arrow is a square of the room
behind it, with a door on the side that it points at. Corridors leave a board in the middle of a
side, so any two boards meet in an archway.
"""

BARRACKS = """
    #aaaa==bbbb#
    aaaa>==bbbbb
    aaaa>==bbbbb
    aaaaa==bbbbb
    aaaaa==bvvbb
    ============
    ============
    cc^^c==ddddd
    ccccc==ddddd
    ccccc==<dddd
    ccccc==<dddd
    #cccc==dddd#
"""

FURNACE = """
    #####==#####
    #==========#
    #==========#
    #==aa^^aa==#
    #==aaaaaa==#
    ===aaaaaa===
    ===aaaaaa===
    #==aaaaaa==#
    #==aavvaa==#
    #==========#
    #==========#
    #####==#####
"""

CARGO_HOLD = """
    #####==#####
    ##aaa^^aaa##
    #aaaaaaaaaa#
    #aa##aa##aa#
    #aa##aa##aa#
    =<aaaaaaaa>=
    =<aaaaaaaa>=
    #aa##aa##aa#
    #aa##aa##aa#
    #aaaaaaaaaa#
    ##aaavvaaa##
    #####==#####
"""

VAULT = """
    #bbbb==cccc#
    bbbb>==<cccc
    bbbb>==<cccc
    bbb#a^^a#ccc
    bvvaaaaaavvc
    ===<aaaa>===
    ===<aaaa>===
    d^^aaaaaa^^e
    ddd#avva#eee
    dddd>==<eeee
    dddd>==<eeee
    #dddd==eeee#
"""

CHAPEL = """
    #####==#####
    ###aa^^aa###
    ##aaaaaaaa##
    ##aaaaaaaa##
    ##vvaaaavv##
    =====##=====
    =====##=====
    bbb======ccc
    bbb======ccc
    bbbb>==<cccc
    bbbb>==<cccc
    #bbbb==cccc#
"""

WORKSHOPS = """
    aaaaa==#####
    aaaa>=====##
    aaaa>=====##
    aaaaa###==##
    avvabbbb==##
    ====<bbb====
    ====<bbb====
    ##==bbbbc^^c
    ##==bvvbcccc
    ##=====<cccc
    ##=====<cccc
    #####==ccccc
"""

GALLERY = """
    ##aaa==bbb##
    #aaa>==<bbb#
    #aaa>==<bbb#
    #aaaa==bbbb#
    #avva==bvvb#
    ============
    ============
    #c^^cccc^^c#
    #cccccccccc#
    ##cccccccc##
    ###ccvvcc###
    #####==#####
"""

CISTERNS = """
    #####==bbbb#
    #aaa#==<bbbb
    aaaaa==<bbbb
    aaa======bbb
    avv======bbb
    =====##=====
    =====##=====
    ccc======^^d
    ccc======ddd
    cccc>==ddddd
    cccc>==#ddd#
    #cccc==#####
"""
