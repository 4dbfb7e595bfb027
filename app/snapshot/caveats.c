/* What the results of a match-up do not know. */
#include "fight/harm-check.h"
#include "model/game.h"
#include "model/players.h"
#include "model/problem.h"
#include "model/skill-limits.h"
#include "snapshot/builder-private.h"

#include <glib/gi18n.h>
#include <math.h>

enum { MOST_NAMES = 3, MOST_COLUMNS = 12 };

/* The names that one sentence is about. */
typedef struct {
  GString *text;
  guint count;
  guint most; /* to spell out; 0 for MOST_NAMES */
} Names;

static guint most_names(const Names *names) {
  return names->most > 0 ? names->most : MOST_NAMES;
}

static void add_name(Names *names, const char *name) {
  if (!names->text)
    names->text = g_string_new(NULL);
  if (names->count < most_names(names))
    g_string_append_printf(names->text, names->count ? _(", “%s”") : _("“%s”"), name);
  names->count++;
}

/* Adds `sentence`, with the names in place of its "%s", unless there are none. Clears `names`. */
static void say(GStrvBuilder *caveats, Names *names, const char *sentence) {
  if (names->count == 0)
    return;
  if (names->count > most_names(names)) {
    guint more = names->count - most_names(names);
    g_string_append_printf(names->text, ngettext(" and %u more", " and %u more", more), more);
  }
  g_autoptr(GString) text = g_string_new(sentence);
  g_string_replace(text, "%s", names->text->str, 1);
  g_strv_builder_add(caveats, text->str);
  g_string_free(names->text, TRUE);
  *names = (Names){0};
}

static const char *const MAIN_STATS[] = {"damage", "speed", "range", "cooldown"};

/* One bit for each of MAIN_STATS that nobody has typed for the row. */
static guint find_defaults(const MsBuilder *builder, const MsDef *def) {
  const MsTable *table = ms_builder_table(builder, def->kind);
  guint unset = 0;
  for (guint s = 0; s < G_N_ELEMENTS(MAIN_STATS); s++) {
    MsPlace place = {NULL, ms_table_builtin_column(table, MAIN_STATS[s]),
                     ms_def_identity(def)->row};
    MsPlace of_breed = ms_cell_from_breed(place.column, place.row);
    place = of_breed.column ? of_breed : place;
    if (!ms_cell_is_typed_in_family(place.column, place.row) &&
        !ms_builder_overrides(builder, def->kind, MAIN_STATS[s]))
      unset |= 1U << s;
  }
  return unset;
}

static void note_defaults(const MsBuilder *builder, MsDefKind kind, GStrvBuilder *caveats) {
  const MsTable *table = ms_builder_table(builder, kind);
  Names groups[1 << G_N_ELEMENTS(MAIN_STATS)] = {0};
  for (guint i = 0; i < ms_snapshot_count(builder->snapshot, kind); i++) {
    const MsDef *def = ms_snapshot_def(builder->snapshot, kind, i);
    guint unset = find_defaults(builder, def);
    if (unset)
      add_name(&groups[unset], ms_identity_title(ms_def_identity(def)));
  }
  for (guint unset = 1; unset < G_N_ELEMENTS(groups); unset++) {
    if (groups[unset].count == 0)
      continue;
    g_autoptr(GString) stats = g_string_new(NULL);
    for (guint s = 0; s < G_N_ELEMENTS(MAIN_STATS); s++)
      if (unset >> s & 1)
        g_string_append_printf(
            stats, "%s%s %s", stats->len ? ", " : "", MAIN_STATS[s],
            ms_column_spec(ms_table_find_column(table, MAIN_STATS[s]))->default_text);
    g_autofree char *sentence =
        g_strdup_printf(_("Left at their defaults for %%s: %s."), stats->str);
    say(caveats, &groups[unset], sentence);
  }
}

/* An area or a projectile is usually meant for a distance, and is seen coming. */
static void note_default_ranges(const MsBuilder *builder, GStrvBuilder *caveats) {
  const MsColumn *ranges =
      ms_table_builtin_column(ms_builder_table(builder, MS_DEF_SKILL), "range");
  Names names = {0};
  for (guint i = 0; i < ms_snapshot_count(builder->snapshot, MS_DEF_SKILL); i++) {
    const MsSkill *skill = (const MsSkill *)ms_snapshot_def(builder->snapshot, MS_DEF_SKILL, i);
    const MsIdentity *identity = ms_def_identity(&skill->def);
    if (skill->kind == MS_SKILL_DIRECT && skill->target == MS_TARGET_ENEMY &&
        !ms_cell_is_typed_in_family(ranges, identity->row))
      add_name(&names, ms_identity_title(identity));
  }
  g_autofree char *sentence =
      g_strdup_printf(_("With range left at its default of %s, %%s can strike from afar."),
                      ms_column_spec(ranges)->default_text);
  say(caveats, &names, sentence);
}

static void note_passives(const MsBuilder *builder, GStrvBuilder *caveats) {
  const MsColumn *column = ms_table_find_column(ms_builder_table(builder, MS_DEF_PASSIVE), "breed");
  Names custom = {0}, endless = {0}, players_spawns = {0};
  for (guint i = 0; i < ms_snapshot_count(builder->snapshot, MS_DEF_PASSIVE); i++) {
    const MsPassive *passive = (MsPassive *)ms_snapshot_def(builder->snapshot, MS_DEF_PASSIVE, i);
    const MsIdentity *identity = ms_def_identity(&passive->owner.def);
    if (passive->kind == MS_PASSIVE_CUSTOM)
      add_name(&custom, identity->name);
    if (ms_cell_problem(column, identity->row) == MS_PROBLEM_SPAWN_CYCLE)
      add_name(&endless, identity->name);
  }
  MsDefList members = builder->snapshot->members;
  MsDefList own = MS_DEF_AT(MsStats, members, 0)->passives;
  for (guint i = 0; members.length == 1 && i < own.length; i++)
    if (MS_DEF_AT(MsPassive, own, i)->kind == MS_PASSIVE_SPAWN_ON_DEATH)
      add_name(&players_spawns, ms_identity_title(ms_def_identity(own.items[i])));
  say(caveats, &players_spawns,
      _("The fight ends with the player’s death, so nothing spawns from its %s."));
  say(caveats, &custom, _("Custom passives are not simulated: %s."));
  say(caveats, &endless,
      _("The dead keep spawning more through %s, so the fight may have no end."));
}

static void add_if_no_cooldown(Names *names, const MsStats *stats) {
  if (stats->cooldown == MS_FINE_TICK &&
      ms_behaviour_has_state(&stats->machine->behaviour, MS_STATE_ATTACK))
    add_name(names, ms_identity_title(ms_def_identity(&stats->def)));
}

static bool reads_stacks(const MsRule *rule) {
  for (guint i = 0; rule && rule->bound.formula && i < ms_formula_n_names(rule->bound.formula); i++)
    if (rule->operands[i].kind == MS_OPERAND_STACKS)
      return true;
  return false;
}

static bool lacks_cooldown(const MsSkill *skill, const MsStats *user) {
  return skill->cooldown <= MS_FINE_TICK && skill->target != MS_TARGET_FALLEN &&
         ms_skill_repeats_at_once((MsSkillLimits){
             .is_attack = skill->deals == MS_DEALS_DAMAGE,
             .has_limit = skill->uses != INFINITY || skill->cost != 0 || skill->when,
             .may_end_condition = reads_stacks(skill->when),
             .uses = skill->uses,
             .cost = skill->cost,
             .mana = user->mana,
         });
}

static void note_missing_cooldowns(const MsSnapshot *snapshot, GStrvBuilder *caveats) {
  Names names = {0};
  g_autofree bool *named = g_new0(bool, ms_snapshot_count(snapshot, MS_DEF_SKILL));
  for (MsDefKind kind = MS_DEF_BREED; kind <= MS_DEF_PLAYER; kind++) {
    for (guint u = 0; u < ms_snapshot_count(snapshot, kind); u++) {
      const MsStats *stats = (const MsStats *)ms_snapshot_def(snapshot, kind, u);
      add_if_no_cooldown(&names, stats);
      for (guint i = 0; i < stats->skills.length; i++) {
        const MsSkill *skill = MS_DEF_AT(MsSkill, stats->skills, i);
        if (named[skill->def.index] || !lacks_cooldown(skill, stats))
          continue;
        add_name(&names, ms_identity_title(ms_def_identity(&skill->def)));
        named[skill->def.index] = true;
      }
    }
  }
  say(caveats, &names, _("With next to no cooldown, %s can strike 60 times a second."));
}

static void note_empty_patterns(const MsSnapshot *snapshot, GStrvBuilder *caveats) {
  Names names = {0};
  for (guint i = 0; i < ms_snapshot_count(snapshot, MS_DEF_PATTERN); i++) {
    const MsDef *pattern = ms_snapshot_def(snapshot, MS_DEF_PATTERN, i);
    if (pattern->owned.length == 0)
      add_name(&names, ms_identity_title(ms_def_identity(pattern)));
  }
  say(caveats, &names, _("A pattern without steps only makes its monster wait: %s."));
}

static void note_empty_fights(const MsEncounter *encounter, GStrvBuilder *caveats) {
  guint n_empty = 0, n_slots = encounter->def.owned.length;
  for (guint i = 0; i < n_slots; i++) {
    const MsSlot *slot = MS_DEF_AT(MsSlot, encounter->def.owned, i);
    double fewest = (double)slot->count.bonus + (double)slot->count.dice * (double)slot->count.low;
    n_empty += fewest <= 0 && (encounter->pick == MS_PICK_ALL || slot->weight > 0);
  }
  if (encounter->pick == MS_PICK_ALL ? n_empty == n_slots : n_empty > 0)
    g_strv_builder_add(
        caveats,
        _("A slot’s count can be 0, and a fight without monsters counts as a win in no time."));
}

static bool reads_cell(const MsFrozenRow *frozen, guint cell) {
  for (const MsFrozenCell *reader = frozen->cells; reader < frozen->cells + frozen->n_cells;
       reader++)
    for (guint l = 0; l < reader->n_formulas; l++)
      for (guint i = 0; i < ms_formula_n_names(reader->formulas[l].formula); i++)
        if (reader->formulas[l].cells[i] == cell)
          return true;
  return false;
}

static void note_unread_levels(const MsBuilder *builder, GStrvBuilder *caveats) {
  const MsSnapshot *snapshot = builder->snapshot;
  if (g_array_index(builder->shared, MsSharedColumn, MS_SHARED_LEVEL).read_in & MS_UNIT_KINDS)
    return;
  Names names = {0};
  g_autofree bool *named = g_new0(bool, ms_snapshot_n_breeds(snapshot));
  MsDefList slots = {ms_snapshot_count(snapshot, MS_DEF_SLOT),
                     (const MsDef **)snapshot->defs[MS_DEF_SLOT]->pdata};
  for (guint i = 0; i < slots.length && slots.items[i]->frozen->shared; i++) {
    const MsSlot *slot = MS_DEF_AT(MsSlot, slots, i);
    const MsDef *breed = &slot->breed->def;
    if (slot->def.values[slot->def.frozen->shared[MS_SHARED_LEVEL]].kind == MS_VALUE_EMPTY ||
        named[breed->index] || reads_cell(breed->frozen, breed->frozen->shared[MS_SHARED_LEVEL]))
      continue;
    named[breed->index] = true;
    add_name(&names, ms_identity_title(ms_def_identity(breed)));
  }
  say(caveats, &names, _("The slot’s level changes no stat of %s, as no formula there reads it."));

  for (guint m = 0; m < snapshot->members.length; m++) {
    const MsFrozenRow *member = snapshot->members.items[m]->frozen;
    if ((snapshot->options.level_choice != MS_LEVEL_OWN ||
         (snapshot->stages.length > 0 && MS_DEF_AT(MsStats, snapshot->members, m)->next_exp > 0)) &&
        !reads_cell(member, member->shared[MS_SHARED_LEVEL]))
      add_name(&names, member->identity.name);
  }
  say(caveats, &names, _("The level changes no stat of %s, as no formula there reads it."));
}

static void note_cut_distances(const MsSnapshot *snapshot, GStrvBuilder *caveats) {
  double reach = snapshot->arena.side_view ? snapshot->high.x : ms_length(snapshot->high);
  Names names = {0};
  g_autofree bool *named = g_new0(bool, ms_snapshot_n_breeds(snapshot));
  MsDefList slots = snapshot->encounter->def.owned;
  for (guint i = 0; i < slots.length; i++) {
    const MsSlot *slot = MS_DEF_AT(MsSlot, slots, i);
    const MsRoll *roll = &slot->distance;
    double farthest = (double)roll->bonus + (double)roll->dice * (double)roll->high;
    if (farthest > reach && !named[slot->breed->def.index]) {
      named[slot->breed->def.index] = true;
      add_name(&names, ms_identity_title(ms_def_identity(&slot->breed->def)));
    }
  }
  g_autofree char *limit = ms_value_dup_text(MS_NUMBER(round(reach * 10) / 10));
  g_autofree char *sentence = g_strdup_printf(
      _("The distance of %%s does not fit the arena, so it starts at most %s away."), limit);
  say(caveats, &names, sentence);
}

static void note_unread_columns(const MsBuilder *builder, GStrvBuilder *caveats) {
  g_autoptr(GPtrArray) columns = ms_builder_dup_unread_columns(builder);
  Names names = {.most = MOST_COLUMNS};
  for (guint i = 0; i < columns->len; i++)
    add_name(&names, columns->pdata[i]);
  say(caveats, &names,
      ngettext("The column %s plays no part in this fight, as no formula or rule here reads it.",
               "The columns %s play no part in this fight, as no formula or rule here reads them.",
               columns->len));
}

static void note_harmless(const MsSnapshot *snapshot, GStrvBuilder *caveats) {
  g_autofree MsBreedHarm *harms = ms_snapshot_dup_harms(snapshot);
  Names harmless = {0}, unhurt = {0};
  for (guint i = 0; i < ms_snapshot_n_breeds(snapshot); i++) {
    if (harms[i].tried && !harms[i].harms)
      add_name(&harmless, ms_snapshot_breed(snapshot, i)->name);
    if (harms[i].tried && !harms[i].is_harmed)
      add_name(&unhurt, ms_snapshot_breed(snapshot, i)->name);
  }
  say(caveats, &unhurt, _("The player cannot hurt %s, so that fight cannot be won."));
  say(caveats, &harmless, _("%s cannot hurt the player."));
}

/* A text that rows inherit is said once, under the row that holds it. */
static void note_not_simulated(const MsTable *table, MsRow row, GHashTable *said,
                               GStrvBuilder *caveats) {
  const MsColumn *column = ms_table_find_column(table, MS_NOT_SIMULATED);
  MsValue text = column && ms_row_exists(table, row) ? ms_cell_value(column, row) : MS_EMPTY;
  if (text.kind != MS_VALUE_TEXT)
    return;
  MsRow holder = ms_cell_source(column, row).holder;
  const char *name = ms_row_name(table, holder == MS_NO_ROW ? row : holder);
  char *sentence = name ? g_strdup_printf(_("Not simulated for “%s”: %s."), name, text.text)
                        : g_strdup_printf(_("Not simulated: %s."), text.text);
  if (g_hash_table_add(said, sentence))
    g_strv_builder_add(caveats, sentence);
}

static void note_all_not_simulated(const MsBuilder *builder, GStrvBuilder *caveats) {
  g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const MsTable *game = ms_document_table(builder->document, MS_TABLE_GAME);
  if (ms_table_n_rows(game) > 0)
    note_not_simulated(game, ms_table_row(game, 0), said, caveats);
  for (MsDefKind kind = 0; kind < MS_N_DEF_KINDS; kind++) {
    const MsTable *table = ms_builder_table(builder, kind);
    guint count = ms_table_find_column(table, MS_NOT_SIMULATED)
                      ? ms_snapshot_count(builder->snapshot, kind)
                      : 0;
    for (guint i = 0; i < count; i++)
      note_not_simulated(table, ms_def_identity(ms_snapshot_def(builder->snapshot, kind, i))->row,
                         said, caveats);
  }
}

GStrv ms_builder_dup_caveats(const MsBuilder *builder) {
  g_autoptr(GStrvBuilder) caveats = g_strv_builder_new();
  note_all_not_simulated(builder, caveats);
  note_unread_columns(builder, caveats);
  note_passives(builder, caveats);
  note_empty_fights(builder->snapshot->encounter, caveats);
  note_unread_levels(builder, caveats);
  if (builder->snapshot->options.timing == MS_TIMING_REAL_TIME) {
    note_cut_distances(builder->snapshot, caveats);
    note_missing_cooldowns(builder->snapshot, caveats);
    note_empty_patterns(builder->snapshot, caveats);
    note_defaults(builder, MS_DEF_BREED, caveats);
    note_defaults(builder, MS_DEF_PLAYER, caveats);
    note_default_ranges(builder, caveats);
  }
  return g_strv_builder_end(caveats);
}

GStrv ms_snapshot_dup_caveats(const MsSnapshot *snapshot, const char *const *noted) {
  g_autoptr(GStrvBuilder) caveats = g_strv_builder_new();
  note_harmless(snapshot, caveats);
  g_strv_builder_addv(caveats, (const char **)noted);
  return g_strv_builder_end(caveats);
}
