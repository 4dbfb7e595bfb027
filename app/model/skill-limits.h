/* Whether a skill without a cooldown is used on every tick. The project's check and a fight's
 * caveat both ask, the one of cells and the other of frozen rows. */
#pragma once

#include <stdbool.h>

typedef struct {
  bool is_attack;
  bool has_limit;         /* of any kind */
  bool may_end_condition; /* using it may make its own `when` false */
  double uses, cost;      /* NAN where there is no telling */
  double mana;            /* of its user */
} MsSkillLimits;

/* For an attack, only a limit that stops its second use counts. Any other skill with a limit may be
 * meant to have no cooldown. */
static inline bool ms_skill_repeats_at_once(MsSkillLimits skill) {
  if (!skill.is_attack)
    return !skill.has_limit;
  return !(skill.uses < 2 || 2 * skill.cost > skill.mana || skill.may_end_condition);
}
