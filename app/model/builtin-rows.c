#include "model/builtin-rows.h"

static const MsBuiltinRow ELEMENTS[] = {
    {"default", "#c0bfbc"},
    {"dark", "#9141ac"},
    {"holy", "#f5c211"},
};

static const MsBuiltinRow RULES[] = {
    {"damage", "=max(0, amount - defender.defense)"},
    {"hit_chance", "=attacker.accuracy - defender.evasion"},
};

static const MsBuiltinRow BEHAVIOURS[] = {{"chaser"}, {"fighter"}, {"kiter"}, {"tank"}, {"dummy"}};

/* In the order of BEHAVIOURS. */
static const MsBuiltinRow TRANSITIONS[] = {
    {"chaser", "idle", "skill_ready", "cast"},
    {"chaser", "idle", "in_range; attack_ready", "attack"},
    {"chaser", "idle", "sees_enemy; not in_range", "move"},
    {"chaser", "move", "skill_ready", "cast"},
    {"chaser", "move", "in_range", "idle"},
    {"chaser", "move", "not sees_enemy", "idle"},
    {"chaser", "attack", "done", "idle"},
    {"chaser", "cast", "done", "idle"},

    {"fighter", "idle", "in_range; attack_ready", "attack"},
    {"fighter", "idle", "sees_enemy; not in_range", "move"},
    {"fighter", "move", "in_range", "idle"},
    {"fighter", "attack", "done", "idle"},
};

static const MsBuiltinRow PLAYERS[] = {{"hero", "500", "10", "10", "3", "0.5"}};

#define ROWS(rows) (rows), G_N_ELEMENTS(rows)

const MsBuiltinRows *ms_builtin_rows(MsTableKind kind) {
  static const MsBuiltinRows TABLES[MS_TABLE_USER + 1] = {
      [MS_TABLE_ELEMENTS] = {{"name", "color"}, ROWS(ELEMENTS)},
      [MS_TABLE_BEHAVIOURS] = {{"name"}, ROWS(BEHAVIOURS)},
      [MS_TABLE_TRANSITIONS] = {{"behaviour", "from", "when", "to", "push"}, ROWS(TRANSITIONS)},
      [MS_TABLE_RULES] = {{"name", "formula"}, ROWS(RULES)},
  };
  return &TABLES[kind];
}

const MsBuiltinRows *ms_starting_rows(MsTableKind kind) {
  static const MsBuiltinRows TABLES[MS_TABLE_USER + 1] = {
      [MS_TABLE_PLAYERS] = {{"name", "hp", "damage", "speed", "range", "cooldown"}, ROWS(PLAYERS)},
  };
  return &TABLES[kind];
}
