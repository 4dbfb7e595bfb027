/* The work of building one snapshot, shared by the files of this folder. */
#pragma once

#include "fight/data/definition-fields.h"
#include "model/cell.h"
#include "snapshot/build.h"

#define MS_UNIT_KINDS (1U << MS_DEF_BREED | 1U << MS_DEF_PLAYER)

typedef struct {
  char *name;
  guint read_in; /* each MsDefKind, as a bit, in whose rows a rule reads it */
  bool set_by_slot, modified;
} MsSharedColumn;

typedef struct {
  MsDocument *document;
  const MsMatchup *matchup;
  MsSnapshot *snapshot;
  MsSnapshotNotes *notes; /* may be NULL */
  GError *error;          /* the first thing that blocked the fight */

  GArray *shared;                           /* MsSharedColumn */
  bool shared_too_late;                     /* one has changed since a row was frozen */
  GArray *rule_work;                        /* beside each of the snapshot's rules */
  guint n_bound;                            /* how many of those have had their names bound */
  GHashTable *named_rules;                  /* an MsRow of `rules` to its MsRule */
  GPtrArray *slot_words;                    /* the names that slots' overrides may come to */
  const MsColumn **columns[MS_N_DEF_KINDS]; /* by field; NULL until needed */
  GHashTable *reached;                      /* a kind and a row to the MsDef */
  GPtrArray *pending;                       /* the MsDefs in the order reached */
  guint n_followed;                         /* how many of them have had their names followed */
  GHashTable *traced;              /* its own frozen tables; NULL unless this build is a trace */
  GArray *visits, *cells, *values; /* of the row being frozen */
} MsBuilder;

/* reached-rows.c. Fails the build, unless it has failed already. `column` may be NULL. */
void ms_builder_block(MsBuilder *builder, const MsColumn *column, MsRow row, const char *format,
                      ...) G_GNUC_PRINTF(4, 5);

/* Fails it if an error keeps the cell from being used. Returns whether the cell is sound. */
bool ms_builder_require(MsBuilder *builder, const MsColumn *column, MsRow row);

MsTable *ms_builder_table(const MsBuilder *builder, MsDefKind kind);

/* The row's definition, made on first asking along with those of the rows that it owns. */
MsDef *ms_builder_reach(MsBuilder *builder, MsDefKind kind, MsRow row);

/* Reaches every row that the definitions so far refer to, and so on. */
void ms_builder_follow(MsBuilder *builder);

/* The index of a shared column, which is added if it is new, and gains the uses of `use`. */
guint ms_builder_share(MsBuilder *builder, const char *name, MsSharedColumn use);

/* bind-rules.c. A rule is made at once, gets its names when ms_builder_follow() comes to it, and is
 * finished once all have them. This one is NULL for a blank cell. */
const MsRule *ms_builder_cell_rule(MsBuilder *builder, const MsColumn *column, MsRow row,
                                   guint64 salt);
void ms_builder_add_hit_rules(MsBuilder *builder);

/* The rule of a built-in effect of passives, whose words no name of the user's can hide. */
const MsRule *ms_builder_fixed_rule(MsBuilder *builder, const char *text, const char *kind,
                                    const char *column);
void ms_builder_bind_rules(MsBuilder *builder);
void ms_builder_finish_rules(MsBuilder *builder);

/* passive-kinds.c. Adds the built-in effect of each kind that the passive may have. */
void ms_builder_add_kind_effects(MsBuilder *builder, const MsDef *passive);

/* freeze-row.c. `salt` tells the row's rolls from those of other rows. */
const MsFrozenRow *ms_builder_freeze(MsBuilder *builder, MsDefKind kind, MsRow row, guint64 salt);

/* Binds the formula to its lookups, and has the snapshot keep both alive. Its cells are not set. */
MsBoundFormula ms_builder_bind(MsBuilder *builder, const MsFormula *formula);

/* Whether a slot, or the match-up, may replace the value in that column. Modifiers do not count. */
bool ms_builder_overrides(const MsBuilder *builder, MsDefKind kind, const char *column);

/* freeze-table.c. Borrowed from a cache that the document keeps, or from the trace. */
MsLookup *ms_builder_lookup(MsBuilder *builder, const MsTableUse *use);

/* For MsBuilder.traced. */
GHashTable *ms_frozen_tables_new(void);

/* Plays a sample of a trace's fights, and appends each MsReachedCell that was looked up. */
void ms_builder_list_lookups(const MsBuilder *builder, GArray *cells);

/* opponent.c. Each MsRow of `players` that fights for that one: itself, or its members. */
GArray *ms_player_dup_members(MsDocument *document, MsRow player);

/* The built-in column of that name beside rows[0]; NULL if either is missing. */
const MsColumn *ms_matchup_target_column(const MsMatchup *matchup, MsDocument *document,
                                         const char *name);

/* unread-columns.c. The distinct names, borrowed, of the number columns that are filled in for
 * some row of the fight and read for none. The builder must have notes. */
GPtrArray *ms_builder_dup_unread_columns(const MsBuilder *builder);

/* loot.c. Adds the drops of the breeds and slots that have been reached, but for those with an
 * error in the sheet. */
void ms_builder_add_loot(MsBuilder *builder);

/* caveats.c */
GStrv ms_builder_dup_caveats(const MsBuilder *builder);
