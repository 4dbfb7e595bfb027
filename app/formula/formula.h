/* Formulas, compiled once to immutable programs that any number of threads may run at once. A
 * program knows names only as text; a scope says what they stand for. */
#pragma once

#include "formula/value.h"

enum { MS_FORMULA_MAX_CHARACTERS = 4096, MS_FORMULA_MAX_LEVELS = 64 };

typedef enum {
  MS_FAULT_NONE,
  MS_FAULT_SYNTAX,
  MS_FAULT_UNKNOWN_FUNCTION,
  MS_FAULT_UNKNOWN_NAME,  /* raised by whoever binds the names */
  MS_FAULT_UNKNOWN_TABLE, /* likewise */
  MS_FAULT_INPUT,         /* the scope gave MS_VALUE_ERROR: the cause lies in another cell */
  MS_FAULT_EMPTY,         /* an empty value where a number or a name is needed */
  MS_FAULT_TYPE,
  MS_FAULT_DIVISION,
  MS_FAULT_RANGE, /* no finite result, or an impossible roll */
  MS_FAULT_NO_ROW,
  MS_FAULT_NO_TIER,
  MS_FAULT_NO_COLUMN,
  MS_FAULT_TOO_DEEP, /* raised by whoever runs one formula within another */
} MsFaultKind;

typedef struct {
  MsFaultKind kind;
  guint start, end;   /* the bytes of the formula's text that are at fault */
  const char *reason; /* untranslated and static; NULL when the kind says it all */
  MsValue subject;    /* the row or column name that a lookup did not find */
} MsFault;

/* A sentence that gives the cause and its position in `text`, counted in characters. */
char *ms_fault_dup_message(const MsFault *fault, const char *text);

typedef struct MsFormula MsFormula;

/* Compiles `text`, with or without its leading "=". On failure returns NULL and fills `fault`. */
MsFormula *ms_formula_compile(const char *text, MsFault *fault);

/* Says which names are references, so that weapon.power can read through one. Embed it first. */
typedef struct MsReferences MsReferences;
struct MsReferences {
  /* Whether `table` has that column or, if `table` is NULL, the formula may read that name. For a
   * reference it also sets `target` to the name of the table that it points to. */
  bool (*find)(const MsReferences *self, const char *table, const char *name, const char **target);
};

/* The same, but a name that begins with a reference and a dot becomes a lookup, unless the whole
 * name is known. So the formula's names hold "weapon", and its tables that of the weapons. */
MsFormula *ms_formula_compile_with(const char *text, const MsReferences *references,
                                   MsFault *fault);

MsFormula *ms_formula_ref(const MsFormula *formula);
void ms_formula_unref(MsFormula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsFormula, ms_formula_unref)

const char *ms_formula_text(const MsFormula *formula);
bool ms_formula_uses_inherited(const MsFormula *formula);
bool ms_formula_rolls(const MsFormula *formula);
bool ms_formula_uses_chance(const MsFormula *formula);
bool ms_formula_joins_text(const MsFormula *formula);

/* The distinct names that the formula reads, without brackets: "level", "Max HP", and
 * "attacker.Max HP" for attacker.[Max HP]. */
guint ms_formula_n_names(const MsFormula *formula);
const char *ms_formula_name(const MsFormula *formula, guint index);

typedef enum {
  MS_USE_CELL, /* lookup(), or a reference */
  MS_USE_TIER,
  MS_USE_COUNT,
  MS_USE_SUM,
} MsTableUseKind;

typedef struct {
  MsTableUseKind kind;
  const char *table;
  const char *key;    /* the column that rows are found by; NULL for their names */
  const char *column; /* that is read or added up; NULL if it is computed, and in a count */
} MsTableUse;

/* The distinct ways in which it reads tables. */
guint ms_formula_n_tables(const MsFormula *formula);
const MsTableUse *ms_formula_table(const MsFormula *formula, guint index);

/* Each place where the text names something, in text order, for renaming and for messages. */
typedef enum {
  MS_MENTION_NAME,          /* level, [Max HP], attacker.level */
  MS_MENTION_TABLE,         /* a lookup's first argument */
  MS_MENTION_LOOKUP_ROW,    /* quoted text that may become a lookup's second argument */
  MS_MENTION_LOOKUP_COLUMN, /* likewise its third */
  MS_MENTION_COMPARED,      /* quoted text compared with a name: element == "dark" */
  MS_MENTION_RESULT,        /* quoted text that may become the result, or join or leave it */
  MS_MENTION_STATUS,        /* the quoted text in stacks() */
  MS_MENTION_FIELD,         /* a column read through a reference: the power of weapon.power */
  MS_MENTION_KEY_COLUMN,    /* a column that tier(), countif() or sumif() must have in quotes */
  MS_MENTION_CRITERION,     /* quoted text that countif() or sumif() compares a column with */
  /* These two cover no text. They follow a name that is all of a lookup's second or third argument.
   */
  MS_MENTION_ROW_KEY,
  MS_MENTION_COLUMN_KEY,
} MsMentionKind;

typedef struct {
  MsMentionKind kind;
  guint start, end;    /* bytes of the text, with any brackets or quotes */
  const char *text;    /* without them */
  const char *context; /* the table looked up, the name compared with, or the one that
                          stacks() is read under; else NULL */
  const char *table;   /* that has the column compared with, unless that is the formula's own */
} MsMention;

const MsMention *ms_formula_mentions(const MsFormula *formula, guint *n_mentions);

/* Append `name` or `text` as a formula must spell it, with brackets or quotes as needed. */
void ms_formula_append_name(GString *formula, const char *name);
void ms_formula_append_text(GString *formula, const char *text);

/* Finds the bytes of the first call of `function` in a formula that compiles. */
bool ms_formula_find_call(const char *text, const char *function, guint *start, guint *end);

/* The formula `text` with `inherited`, in brackets, wherever it has that word. Both must compile.
 * NULL if the result is far too long for a formula; else it may still be. */
char *ms_formula_dup_with_inherited(const char *text, const char *inherited);

/* The functions, for completion. Ends with a NULL name. `help` is untranslated. */
typedef struct {
  const char *name, *signature, *help;
} MsFunctionHelp;
const MsFunctionHelp *ms_formula_functions(void);

/* Embed a scope as the first member of a struct that holds what the callbacks need. */
typedef struct MsScope MsScope;
struct MsScope {
  /* The value of ms_formula_name(formula, name). */
  MsValue (*read)(MsScope *scope, guint name);
  /* Called at most once a run. NULL makes `inherited` empty. */
  MsValue (*inherited)(MsScope *scope);
  /* What ms_formula_table(formula, table) gives, or why it gives nothing. `row` is a name, the
   * number whose tier is wanted, or a criterion. */
  MsFaultKind (*lookup)(MsScope *scope, guint table, const char *row, const char *column,
                        MsValue *value);
  /* A whole number from low to high, ends included. NULL makes every roll count as its mean. */
  gint64 (*draw)(MsScope *scope, gint64 low, gint64 high);
  /* Whether a chance of so many percent comes up. NULL makes chance() a fault. */
  bool (*chance)(MsScope *scope, double percent);
  /* Without `draw`, gives the total of a whole roll in place of its mean. May be NULL. */
  double (*total)(MsScope *scope, const MsRoll *roll);
  /* Where computed lists and joined texts are put. Without it, a joined result is interned. */
  MsPool *pool;
};

/* Stops at the first fault that no `iferror` catches, fills `fault` and returns MS_VALUE_ERROR.
 * Only the branch of `if`, `and` and `or` that decides the result is run. */
MsValue ms_formula_run(const MsFormula *formula, MsScope *scope, MsFault *fault);

/* Which inputs of a formula depend on luck. */
typedef struct {
  guint64 names; /* for each, the bit of its index modulo 64 */
  bool inherited;
} MsLuckyInputs;

/* Whether running the formula on the means of its rolls and inputs gives the mean of its results.
 */
bool ms_formula_is_linear(const MsFormula *formula, MsLuckyInputs inputs);
