/* One side's hazards, and which of them a tick has to look at. */
#pragma once

#include "fight/combat/checkpoint.h"
#include "fight/realtime/state-private.h"

void ms_hazard_list_init(MsHazards *hazards);
void ms_hazard_list_clear(MsHazards *hazards);
void ms_hazard_list_empty(MsHazards *hazards);
void ms_hazard_list_copy(MsHazards *hazards, MsStateCopy *copy);

/* Adds that many live hazards that wake at `armed`, for the caller to fill in. This may move the
 * others. */
MsHazard *ms_hazard_list_extend(MsHazards *hazards, guint count, int armed, int now);

/* Call before reading `live`. This may move the hazards. */
void ms_hazard_list_update(MsHazards *hazards, int now);

/* Plays this tick for the hazards that touch the enemies of `side`. */
void ms_hazard_list_play(MsRealtime *fight, MsSide side);
