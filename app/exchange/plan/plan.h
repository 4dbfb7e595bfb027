/* What an import will do: the table that each sheet goes to, the column that each of its columns
 * goes to, and the text that each cell comes in as. Planning changes nothing. */
#pragma once

#include "base/numeral.h"
#include "exchange/plan/layout.h"
#include "exchange/plan/options.h"
#include "exchange/plan/player.h"
#include "exchange/read/notes.h"
#include "exchange/read/phrase.h"
#include "exchange/read/source.h"
#include "model/edit.h"

/* What a column's cells look like. A spreadsheet's errors say nothing of that, and are left out. */
typedef struct {
  guint n_filled, n_numbers, n_rolls, n_formulas, n_nothing, n_percent;
  guint n_dashed;                  /* "2-8" */
  guint n_bracketed, n_minus_last; /* "(5)" and "5-", which are among the numbers */
  bool has_minus_first;
  guint n_plain_whole, n_plain_decimal;
  bool has_ungrouped_thousands;
  bool needs_point, needs_comma; /* some cell makes sense with only that decimal mark */
  GArray *unusual;               /* guint: the data rows that hold anything but a plain number */
  GArray *ambiguous;             /* guint: those that read differently with each mark */
} MsProfile;

#define MS_DERIVED G_MAXUINT

/* Ends the name of a table or a column that would else be a built-in one's. */
#define MS_IMPORTED_SUFFIX "_imported"

/* What a derived column was made from, in CsvUtility's layout, with the order of its parts. */
typedef enum {
  MS_NESTING_NONE,
  MS_NESTING_COLOR,    /* r, g, b, and perhaps a */
  MS_NESTING_BAND,     /* low, high */
  MS_NESTING_ROLL,     /* low, high, dice, bonus */
  MS_NESTING_PASSIVES, /* for each, its word and its parameters */
} MsNesting;

/* What a column of a sheet of waves or drops says. Those from the member on are of one monster or
 * item. */
typedef enum {
  MS_FIELD_NONE,
  MS_FIELD_OWNER, /* the encounter, or the breed that drops */
  MS_FIELD_GROUP, /* in its place: the group of drops, which monsters name */
  MS_FIELD_AREA,  /* the chapter, where each counts its stages anew */
  MS_FIELD_WAVE,
  MS_FIELD_MEMBER, /* the breed, or the item */
  MS_FIELD_COUNT,
  MS_FIELD_LEAST_COUNT,
  MS_FIELD_MOST_COUNT,
  MS_FIELD_LEVEL,
  MS_FIELD_LEAST_LEVEL,
  MS_FIELD_MOST_LEVEL,
  MS_FIELD_CHANCE,
  MS_FIELD_WEIGHT,
  MS_FIELD_TIME,
  MS_FIELD_INTERVAL,
  MS_FIELD_HP_SCALE,
  MS_FIELD_DAMAGE_SCALE,
  MS_FIELD_TOTAL, /* of its owner's weights, which no file has */
  MS_N_FIELDS,
} MsOwnedField;

typedef struct MsImportColumn MsImportColumn;

typedef struct {
  const MsTable *table;      /* in the plan's draft; NULL if it is not joined */
  const MsImportColumn *key; /* the join holds only if this becomes a key; may be NULL */
  bool is_list;
} MsJoin;

struct MsImportColumn {
  char *header;        /* unique in its sheet */
  guint index;         /* in the sheet, or MS_DERIVED when it is made from other columns */
  MsColumn *target;    /* in the plan's draft; NULL when left out */
  MsColumn *resembled; /* the built-in column that its header means, but that it does not go to */
  const char *chosen_name; /* what it must go to, whatever it holds; "" leaves it out */
  MsImportColumn *repeats; /* a key that goes to another column too is listed again: the first */
  bool is_new;             /* the import adds its target */
  bool is_inner;           /* it holds numbers from inside another column's cells, for a formula */
  MsImportColumn *measure; /* the inner column that holds its numbers without their unit */
  bool is_folded;          /* it is left out because a derived column holds its values */

  MsPhrase phrase; /* of its header */
  MsJoin join;
  MsOwnedField field;
  guint group;       /* which of a line's members the field is of, from 1; 0 for all of them */
  guint n_referrers; /* how much speaks for its being the key */
  bool is_key;
  GHashTable *names; /* the set of its cells, made when first needed */
  guint n_bad_names; /* with that: those that are blank or repeated */
  bool has_respelt_names;

  MsNesting nesting;
  GPtrArray *parts; /* MsImportColumn, when it is nested; in a joined sheet, on its names */
  double full;      /* what a colour's channels go up to */

  char *formula;                 /* that its cells hold, when it is bound */
  bool stands_in, has_fractions; /* it holds dice, or else fractions, that `resembled` reads */

  const char **texts; /* by data row, what replaces the sheet's cell; any part may be NULL */
  guint n_emptied;    /* the cells whose word for nothing was replaced */
  MsProfile profile;
  char mark; /* the decimal mark that its numbers were read with */
};

/* What the last ms_import_finish() did to the sheet's table. */
typedef struct {
  MsTable *table;     /* in the project that it changed or made */
  GPtrArray *columns; /* by the sheet's column, its MsColumn there or NULL */
  guint n_added, n_unchanged, n_deleted, n_moved, n_cells_changed;
  GArray *rows;    /* by data row, its MsRow or MS_NO_ROW */
  GArray *changed; /* guint: the data rows that were there, and changed, in order */
  GArray *notes;   /* MsNote */
} MsSheetOutcome;

/* Where an earlier version of the sheet went, under the names that those places have now. */
typedef struct {
  char *table;           /* NULL if nothing is recalled */
  GHashTable *targets;   /* each header to its column's name, or to "" to be worked out again */
  GHashTable *stand_ins; /* likewise, for those whose dice or fractions a stat reads */
  char *key;             /* its header; "" for none, and NULL if that is not known */
  char *owned;           /* as in MsSheetOptions */
  GHashTable *fields;
} MsRecalled;

/* The host's data row and member that an unfolded row comes from. */
typedef struct {
  guint row, group;
} MsOwnedOrigin;

/* The slots or drops that a sheet holds. */
typedef struct {
  MsTable *table; /* in the plan's draft; NULL if it holds neither */
  GPtrArray
      *owners;     /* by data row, the name of its owner or its group; NULL in an unfolded sheet */
  GArray *origins; /* by data row, its MsOwnedOrigin; only in an unfolded sheet */
  const struct MsSheetPlan *unfolded; /* the sheet of its rows; NULL if it is that itself */
} MsOwned;

typedef struct MsSheetBase MsSheetBase;

typedef struct MsSheetPlan MsSheetPlan;
struct MsSheetPlan {
  MsImportSource *source;  /* NULL for a sheet that the import made up, such as new elements */
  const MsSheetPlan *host; /* the sheet of waves or drops that it was made from; may be NULL */
  MsRawSheet *raw;
  MsPhrase phrase; /* of its name */
  MsOwned owned;
  GPtrArray *candidates; /* for its key, made when first needed */
  bool is_foreign;       /* it was not written for its built-in table */
  MsSheetOptions *options;
  MsLayout layout;
  MsTable *table;                    /* in the plan's draft; NULL when the sheet is left out */
  GPtrArray *columns;                /* MsImportColumn */
  GHashTable *headers;               /* each of them by its header */
  MsImportColumn *key;               /* NULL if its rows have no names */
  MsImportColumn *roles[MS_N_ROLES]; /* those whose header gave them each role */
  GHashTable *keys;                  /* the set of names, made when first needed */
  guint n_bad_keys;                  /* the rows whose key is blank or repeated */
  bool zero_inherits;                /* in a row with a parent, as CsvUtility's games have it */
  bool is_csv_utility;               /* so it has no empty number, and parts lists with + */
  bool is_joined;      /* it has no table because its rows went into another sheet's cells */
  GHashTable *guesses; /* a stat that nothing gave, to the formula that probably does */
  GStringChunk *texts;
  GArray *notes;        /* MsNote */
  MsDocument *namer;    /* whose names the sheet uses: the project that it came from or goes to */
  bool needs_fractions; /* its hit points are not all whole, and `fractions` was off */
  MsRecalled recalled;
  const MsSheetBase *base; /* the version that it is merged against; NULL if none is known */
  bool is_partial;         /* it lacks something that its file's kept copy has */
  char *written_stamp;     /* of what the project last exported to its file; may be NULL */
  MsSheetOutcome outcome;
};

typedef struct {
  MsDocument *project;        /* a copy, which stays as it was */
  MsDocument *draft;          /* a copy, with the tables and columns that the import adds */
  GPtrArray *sheets;          /* MsSheetPlan, in the order added */
  bool updates;               /* the project is not a new one */
  char *project_path;         /* where it is saved; NULL if nowhere */
  GPtrArray *earlier, *bases; /* what ms_import_prepare() found */
  MsPlayerOptions *player;
  char *timing;        /* a word of MS_TIMINGS; NULL leaves the game's as it is */
  GHashTable *recipes; /* a name map: the headers whose recipes are taken */
  GHashTable *joins;   /* as a sheet's options have, for every sheet with the header */
  bool scaled_player;  /* the last ms_import_finish() did so */
} MsImportPlan;

/* Plans for `project`, or for a new one if that is NULL. */
MsImportPlan *ms_import_plan_new(MsDocument *project);
void ms_import_plan_free(MsImportPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsImportPlan, ms_import_plan_free)

/* Adds one of the source's sheets, with a copy of `options`, which may be NULL. */
MsSheetPlan *ms_import_plan_add(MsImportPlan *plan, MsImportSource *source, guint sheet,
                                const MsSheetOptions *options);

/* Works everything out, once. After a failure the plan holds what was known by then. */
bool ms_import_plan_make(MsImportPlan *plan, GError **error);

/* The column with that header, ignoring case and a leading underscore; or NULL. */
MsImportColumn *ms_sheet_find_header(const MsSheetPlan *sheet, const char *header);

/* The column that goes to `target`, which may be NULL; or NULL. */
MsImportColumn *ms_sheet_find_target(const MsSheetPlan *sheet, const MsColumn *target);
MsImportColumn *ms_sheet_find_role(const MsSheetPlan *sheet, MsRole role);

/* What a column of the header's own is called in the sheet's table: never as a built-in one. */
char *ms_sheet_dup_own_column_name(const MsSheetPlan *sheet, const char *header);

/* The column of dice or fractions that `stat` reads, or NULL. */
const MsImportColumn *ms_sheet_find_stand_in(const MsSheetPlan *sheet, const MsColumn *stat);

/* Whether some cell of the column is typed as `text`. */
bool ms_column_holds(const MsColumn *column, const char *text);

/* Whether its rows are breeds or players. */
bool ms_sheet_holds_units(const MsSheetPlan *sheet);

/* The formula, in the sheet's headers, that the import gives a stat by itself; or NULL. */
char *ms_sheet_dup_own_formula(const MsSheetPlan *sheet, const MsColumn *stat);

/* The file that it is, or was made from; NULL for new elements and the like. */
static inline const MsImportSource *ms_sheet_file(const MsSheetPlan *sheet) {
  return sheet->host ? sheet->host->source : sheet->source;
}

/* What its kept file's `row_names` calls a data row. */
char *ms_sheet_dup_row_id(const MsSheetPlan *sheet, guint row);

static inline bool ms_column_is_left_out(const MsImportColumn *column) {
  return column->chosen_name && !*column->chosen_name;
}

static inline guint ms_sheet_n_rows(const MsSheetPlan *sheet) {
  return sheet->layout.rows ? sheet->layout.rows->len : 0;
}

static inline const MsRawRow *ms_sheet_raw_row(const MsSheetPlan *sheet, guint row) {
  return ms_raw_row(sheet->raw, g_array_index(sheet->layout.rows, guint, row));
}

/* A cell of a data row as the file has it, and as it comes in; "" when blank. */
static inline const char *ms_sheet_raw_cell(const MsSheetPlan *sheet, guint index, guint row) {
  return ms_raw_cell(sheet->raw, g_array_index(sheet->layout.rows, guint, row), index);
}

static inline const char *ms_sheet_cell(const MsSheetPlan *sheet, const MsImportColumn *column,
                                        guint row) {
  const char *text = column->texts ? column->texts[row] : NULL;
  return text ? text : ms_sheet_raw_cell(sheet, column->index, row);
}

/* Whether the file itself has the column's cells as lists, as JSON may. */
static inline bool ms_sheet_has_lists(const MsSheetPlan *sheet, const MsImportColumn *column) {
  return sheet->raw->lists && g_hash_table_contains(sheet->raw->lists, column->header);
}

/* The row's name or owner; "" if the sheet has no such column. */
static inline const char *ms_sheet_key(const MsSheetPlan *sheet, guint row) {
  const MsImportColumn *key = sheet->key ? sheet->key : ms_sheet_find_role(sheet, MS_ROLE_OWNER);
  return key ? ms_sheet_cell(sheet, key, row) : "";
}

/* False where a line stops short, or an object lacks the key. Such a cell is not blank but unsaid.
 */
bool ms_sheet_gives(const MsSheetPlan *sheet, const MsImportColumn *column, guint row);
