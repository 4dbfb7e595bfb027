/* Passives attach to a unit through hooks, and the unit knows none of them. A new kind is a word in
 * vocabulary.h, its functions in passives.c, and one line in the table there. */
#pragma once

#include "sim/hit.h"
#include "sim/rules.h"

/* Any of them may be NULL. `number` is the passive's place in the unit's list. */
typedef struct {
  /* The factor on the speed of enemies within the passive's radius. */
  double (*aura)(const MsPassive *passive);
  /* Runs at the unit's first tick, and then whenever the unit is awake. It returns the next tick at
   * which it must run, and must do nothing at any other. */
  int (*tick)(MsFight *fight, MsUnit *unit, const MsPassive *passive);
  /* The factor on the damage that the unit deals. */
  double (*deal)(const MsUnit *unit, const MsPassive *passive);
  /* What is left of damage that is about to be taken. The answer is remembered for the case. */
  double (*take)(const MsPassive *passive, const MsCase *hit, double damage, MsHitSum *sum);
  /* After damage is taken, and before the unit dies of it. */
  void (*hurt)(MsFight *fight, MsUnit *unit, const MsPassive *passive, const MsHit *hit,
               gint64 damage);
  void (*death)(MsFight *fight, MsUnit *unit, const MsPassive *passive, guint number);
} MsPassiveHooks;

typedef enum {
  MS_HOOK_AURA = 1 << 0,
  MS_HOOK_TICK = 1 << 1,
  MS_HOOK_DEAL = 1 << 2,
  MS_HOOK_HURT = 1 << 3,
} MsHookFlags;

const MsPassiveHooks *ms_passive_hooks(const MsPassive *passive);

/* The MsHookFlags that any of them has, so that a unit without a hook pays nothing for it. */
guint ms_passives_hooks(MsDefList passives);

/* Each runs one hook of all of a unit's passives, in list order. Factors multiply. */
double ms_passives_aura(const MsStats *owner, double gap);
void ms_passives_tick(MsFight *fight, MsUnit *unit);
double ms_passives_deal(const MsUnit *unit);
double ms_passives_take(const MsCase *hit, double damage, MsHitSum *sum);
void ms_passives_hurt(MsFight *fight, MsUnit *unit, const MsHit *hit, gint64 damage);
void ms_passives_death(MsFight *fight, MsUnit *unit);
