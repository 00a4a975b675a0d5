/* Moves as a game reads them. */
#pragma once

#include "runtime/game/parcel.h"

/* As the rules write them, each with its parameter's name. */
NornValueInfo *norn_parcel_objects (NornParcel *parcel, const NornMove *move);
NornStatus norn_parcel_move (NornParcel *parcel, NornTeller *teller, const NornMove *move,
                             NornMoveInfo *out_info);
