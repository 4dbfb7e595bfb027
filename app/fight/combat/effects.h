/* Effects: what skills, passives and statuses do when something happens to their unit. Those that
 * modify a column are in modifiers.h. */
#pragma once

#include "fight/combat/rules.h"

/* Something that happens to a unit. */
typedef struct {
  MsTrigger trigger;
  MsUnit *self;
  MsUnit *other;        /* the other party, if there is one; it may be gone */
  const MsSkill *skill; /* in use, if any */
  MsHit *hit;           /* that it is part of, if any */
  MsLuck luck;
  bool cancelled; /* by an effect, after which no other runs */
} MsOccasion;

/* The effects of one skill, passive or status. `held` is that status on the unit, or else NULL, and
 * is read before any of them runs. */
void ms_effects_of_owner(MsFight *fight, MsOccasion *occasion, const MsEffectOwner *owner,
                         const MsHeldStatus *held);

/* Those of the unit's passives, and then of the statuses that it has so far, oldest first. */
void ms_effects_of_unit(MsFight *fight, MsOccasion *occasion);

/* Those of the skill, if there is one, and then the unit's. */
void ms_effects_of_both(MsFight *fight, MsOccasion *occasion);
