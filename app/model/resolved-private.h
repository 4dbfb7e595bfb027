/* What follows from the typed cells, and the steps that work it out.
 *
 * A typed cell is parsed once. A blank cell that inherits a plain value stores nothing and is read
 * by walking up its ancestors, so changing a plain value costs the same however many rows inherit
 * it. A cell that holds or inherits a formula stores its own result. */
#pragma once

#include "base/name.h"
#include "fight/data/vocabulary.h"
#include "model/cell.h"
#include "model/column-texts-private.h"
#include "model/known-names.h"
#include "model/problem.h"

/* The parent of a row whose parent cell has a problem: what it would inherit is unknown. */
#define MS_LOST_PARENT ((MsRow)(MS_NO_ROW - 1))

/* A formula with its names looked up, shared by the cells of a column that hold the same text. */
typedef struct {
  const char *text;
  MsFormula *formula; /* NULL if it does not compile */
  MsFault fault;      /* why it cannot run, if so */
  MsColumn **columns; /* by the formula's name index; NULL in a rule */
  MsTable **tables;   /* by its table index */
  guint uses;
} MsBinding;

/* What a typed text means in a column. */
typedef struct {
  MsValue value;
  MsBinding *binding;
  MsProblemCode problem;
  bool blank, computed;
} MsReading;

typedef enum {
  MS_CONTENT_BLANK,
  MS_CONTENT_INHERITED_FORMULA,
  MS_CONTENT_LITERAL, /* also a formula that cannot run */
  MS_CONTENT_FORMULA,
} MsContent;

typedef enum { MS_PROGRESS_DONE, MS_PROGRESS_PENDING, MS_PROGRESS_RUNNING } MsResolveProgress;

typedef struct {
  guint16 content : 2;     /* MsContent */
  guint16 progress : 2;    /* MsResolveProgress */
  guint16 passed_down : 1; /* the problem arose in an ancestor's formula */
  guint16 problem : 5;     /* MsProblemCode, from reading or computing the cell */
  guint16 flag : 5;        /* MsProblemCode, from a check that looks at other cells too */
  guint16 lucky : 1;       /* the formula throws dice, or reads a cell that is lucky */
} MsCellState;

/* Values are kept in parts, because touching fresh memory is most of the cost of opening a
 * project. */
typedef struct {
  gint64 contents[MS_CHUNK_ROWS];
  guint8 kinds[MS_CHUNK_ROWS];
  guint32 *indexes; /* MS_CHUNK_ROWS of them, or NULL while all are 0 */
  MsCellState states[MS_CHUNK_ROWS];
  MsBinding **bindings; /* MS_CHUNK_ROWS of them, or NULL while no cell holds a formula */
  double *means;        /* of lucky cells, unrounded; NULL while there has been none */
  guint n_marked;       /* cells with a problem or a flag */
} MsResolvedChunk;

static inline MsValue ms_chunk_value(const MsResolvedChunk *chunk, guint slot) {
  return (MsValue){.kind = chunk->kinds[slot],
                   .index = chunk->indexes ? chunk->indexes[slot] : 0,
                   .integer = chunk->contents[slot]};
}

static inline void ms_chunk_set_value(MsResolvedChunk *chunk, guint slot, MsValue value) {
  chunk->kinds[slot] = value.kind;
  chunk->contents[slot] = value.integer;
  if (value.index != 0 && !chunk->indexes)
    chunk->indexes = g_new0(guint32, MS_CHUNK_ROWS);
  if (chunk->indexes)
    chunk->indexes[slot] = value.index;
}

typedef enum { MS_STALE_NONE, MS_STALE_TOUCHED_ROWS, MS_STALE_ALL_ROWS } MsStaleness;

typedef struct {
  MsResolvedChunk **chunks;
  guint n_chunks;
  MsReading fallback; /* of the default */
  MsTable *target;
  const char **choices;
  GHashTable *choice_numbers; /* each choice to its index, from 1 */
  MsBand bounds;
  GHashTable *bindings;  /* text to MsBinding */
  GHashTable *reads;     /* MsColumn to the number of bindings that read it */
  GHashTable *looked_up; /* likewise for each MsColumn that is read in other rows */
  GHashTable *searched;  /* and for each MsTable of which any column may be */
  bool computes;         /* some cell holds or has held a formula */
  guint n_read_ahead;
  MsQuery *used_if, *optional_if;
  GArray *retyped; /* MsRow: cells typed into since the last refresh */
  MsStaleness staleness;
  guint64 changed_at; /* the refresh in which any value last changed */
} MsResolvedColumn;

typedef struct {
  MsRow parent;
  guint place, n_descendants, depth; /* `place` is the index in the family order */
} MsKin;

typedef struct {
  GHashTable *names; /* name to row */
  bool has_duplicates, names_changed, has_names;
  MsKin *kin; /* by row; NULL in a table without parents */
  guint n_kin;
  MsRow *family_order;
  GArray *indexes;         /* see other-rows.c */
  GArray *spliced;         /* MsRow: rows added, deleted or moved since the last refresh */
  GArray *touched;         /* MsRow: rows whose values, and their descendants', may have changed */
  bool whole_rows_touched; /* in every column, not only the stale ones */
  guint64 changed_at;
  guint *owned_starts; /* by owner, into owned_rows */
  guint n_owners;
  MsRow *owned_rows;
  guint64 owned_at;
  GArray *sorted_names[2]; /* for suggestions */
  guint64 sorted_at;
} MsResolvedTable;

typedef struct MsChecks MsChecks;
typedef struct MsRunning MsRunning;

typedef struct {
  bool stale;        /* something was typed since the last refresh */
  bool from_scratch; /* and so much, or so deep a change, that nothing can be kept */
  guint64 refreshes;
  MsPool *scratch;
  GHashTable *interned;
  GHashTable *summaries;  /* while computing: see roll-cache-key.c */
  MsRunning *running;     /* the innermost cell being computed */
  guint nesting;          /* formulas being run, inherited ones too */
  guint n_nested_players; /* players with a breed being worked out for other formulas */
  MsChecks *checks;
  GHashTable *findings; /* MsFinding, one to a cell */
  GArray *problems;     /* MsProblem; NULL when out of date */
  guint n_errors;
} MsResolvedDocument;

/* resolve.c */
void ms_resolve(MsDocument *document);
void ms_resolve_touch(MsColumn *column, MsRow row);
void ms_resolve_touch_row(MsTable *table, MsRow row);

/* resolved.c */
void ms_resolved_column_clear(MsColumn *column);
void ms_resolved_table_clear(MsTable *table);
void ms_resolved_document_clear(MsDocument *document);
MsResolvedChunk *ms_resolved_ensure_chunk(MsColumn *column, MsRow row);
void ms_resolved_mark(MsColumn *column, MsRow row, MsProblemCode problem);
void ms_resolved_flag(MsColumn *column, MsRow row, MsProblemCode flag);
/* The same value, stored once for the life of the document. */
const char *ms_intern_text(MsDocument *document, const char *text);
MsValue ms_intern_value(MsDocument *document, MsValue value);

/* cell-parsing.c */
void ms_reading_prepare_column(MsColumn *column);
/* A binding in the result is the caller's to release. */
MsReading ms_read_text(MsColumn *column, const char *text);
/* Checks a value of the column's type against its bounds, choices or target, and replaces it with
 * one that lasts. `lasting` says that its text already does. */
MsProblemCode ms_admit_value(const MsColumn *column, MsValue *value, bool lasting);
/* Whether one name is among what the column may refer to; if so `value` gets its owner's spelling.
 */
MsProblemCode ms_admit_name(const MsColumn *column, const char *name, MsValue *value);
/* Read a cell or the default again, and say whether its meaning changed. */
bool ms_reread_cell(MsColumn *column, MsRow row);
bool ms_reread_default(MsColumn *column);
/* Both are for a refresh from scratch: the first reads a table's plain numbers, and the second a
 * column's default and whatever cells that left. */
void ms_read_ahead(const MsTable *table);
void ms_read_column(MsColumn *column);
/* The text as a value of the column's type, in scratch memory and not yet admitted. */
MsValue ms_parse_for_column(const MsColumn *column, const char *text);
/* The least and the most that an int, number, roll or band can be. */
MsBand ms_value_extent(MsValue value);

/* formula-binding.c */
/* `more_names` are known without being columns, and may be NULL. */
MsBinding *ms_binding_new(const MsTable *table, const char *text, const char *const *more_names);
void ms_binding_free(MsBinding *binding);
MsBinding *ms_binding_acquire(MsColumn *column, const char *text);
void ms_binding_release(MsColumn *column, MsBinding *binding);
/* The index of `name` in a NULL-ended list, which may itself be NULL, or -1. */
gint ms_names_find(const char *const *names, const char *name);

/* known-names.c */
/* The tables whose columns may follow the word, ending with MS_TABLE_USER. */
const MsTableKind *ms_rule_word_tables(MsRuleWord word);
/* `amount` and `element`: the only words that a rule of the same name does not hide. */
bool ms_name_is_of_hit(const char *name);
/* The index of a built-in choice column's value, or -1 if it has none. */
gint ms_resolved_choice(const MsTable *table, const char *column, MsRow row);
/* What the event adds to the words that every effect sees. */
MsRuleWords ms_trigger_sees(MsTrigger trigger);

/* name-index.c */
void ms_names_update(MsTable *table, bool from_scratch);
MsRow ms_resolved_find_row(const MsTable *table, const char *name);

/* similar-names.c */
GArray *ms_table_dup_likenesses(MsTable *table, const char *name);

/* diagnosis.c */
void ms_nearest_offer_rows(MsNearest *nearest, MsTable *table, const char *unknown,
                           bool abstract_too, MsRow except);

/* family-trees.c */
void ms_lineage_update(MsTable *table);

/* compute.c */
typedef struct {
  MsProblemCode problem;    /* none if it succeeded, or if `input` is to blame */
  const MsBinding *binding; /* the formula that failed: the cell's, or one that it inherits */
  MsRow holder;
  MsFault fault;
  MsValue unfit; /* the result, when the formula ran but the column cannot take it */
  MsPlace input; /* the bad cell that it read */
} MsFailure;

/* Cells of one column to recompute. The rows are whole families, in family order. */
typedef struct {
  MsColumn *column;
  const MsRow *rows;
  guint n_rows;
} MsResolveWork;

void ms_compute(const MsResolveWork *work, guint count);
/* A cell's value, computed now if it is pending. For an error, `bad` is set to the cell. */
MsValue ms_compute_value(const MsColumn *column, MsRow row, MsPlace *bad);
/* What `row` gets from `reading`, which `holder` holds. Stores nothing. */
MsValue ms_compute_reading(const MsColumn *column, MsRow row, MsRow holder,
                           const MsReading *reading, MsFailure *failure);
/* What the cell of a holder, MS_NO_ROW or MS_LOST_PARENT means. */
MsReading ms_resolved_reading(const MsColumn *column, MsRow holder);
/* Computes a cell again, to learn why it fails. */
MsFailure ms_compute_failure(const MsColumn *column, MsRow row);
MsValue ms_compute_query(const MsBinding *binding, const MsMoreNames *more, MsRow row,
                         MsPool *pool);

/* other-rows.c */
typedef struct {
  const char *row, *column; /* as MsScope.lookup is given them */
} MsTableQuestion;

/* As MsScope.lookup. Where `value` is an error, `bad` is the cell behind that. */
MsFaultKind ms_table_read(const MsTable *table, const MsTableUse *use, MsTableQuestion question,
                          MsValue *value, MsPlace *bad);
/* Within a refresh: whether what other rows read there may have changed. */
bool ms_column_is_stale_for_readers(const MsColumn *column);
bool ms_table_is_stale_for_readers(const MsTable *table);
void ms_table_drop_stale_indexes(MsTable *table);

/* player-values.c */
/* ms_cell_final_value(), in the manner of ms_compute_value(). */
MsValue ms_player_compute_value(const MsColumn *column, MsRow row, MsPlace *bad);

/* roll-cache-key.c */
/* All that the outcomes of a formula depend on in `row`, so that rows with the same key can share
 * their summary. NULL if an input has yet to be computed. */
GBytes *ms_dup_roll_key(const MsColumn *column, MsRow row, MsRow holder, const MsReading *reading);

/* checks.c */
void ms_checks_run(MsDocument *document);
void ms_checks_forget_findings(MsChecks *checks);
void ms_checks_free(MsChecks *checks);
/* What the weights of an encounter's slots add up to. */
double ms_check_sum_weights(const MsTable *encounters, MsRow encounter);

/* balance-findings.c */
void ms_findings_flag(MsDocument *document, GArray *flagged);
const char *ms_finding_message(const MsProblem *problem);

/* row-query.c */
/* Whether a schema formula holds in a row. Undecided while the first cell that it reads is empty or
 * bad, as for a passive without a kind. */
typedef enum { MS_USE_NO, MS_USE_YES, MS_USE_UNDECIDED } MsUse;
MsUse ms_query_decide(MsQuery *query, MsRow row);
MsUse ms_cell_use(const MsColumn *column, MsRow row);
