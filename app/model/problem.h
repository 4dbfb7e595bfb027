/* What is wrong with a document. One cause is one problem: cells that merely inherit or read a bad
 * cell have the value MS_VALUE_ERROR and no problem of their own. */
#pragma once

#include "model/edit.h"

typedef enum {
  MS_PROBLEM_NONE,
  MS_PROBLEM_BAD_VALUE,
  MS_PROBLEM_OUT_OF_RANGE,
  MS_PROBLEM_MISSING_VALUE,
  MS_PROBLEM_DUPLICATE_NAME,
  MS_PROBLEM_UNKNOWN_REFERENCE,
  MS_PROBLEM_PARENT_CYCLE,
  MS_PROBLEM_BAD_FORMULA,
  MS_PROBLEM_FORMULA_CYCLE,
  MS_PROBLEM_WEIGHT_TOTAL,
  MS_PROBLEM_CONFLICT,
  /* Warnings from here on. */
  MS_PROBLEM_CANNOT_FIGHT,
  MS_PROBLEM_MISSING_STAT,
  MS_PROBLEM_NEVER_FIRES,
  MS_PROBLEM_IGNORED_VALUE,
  /* Those from here on are reported again for a row that inherits them. */
  MS_PROBLEM_SPAWN_CYCLE,
  MS_PROBLEM_UNREACHABLE_STATE,
  MS_PROBLEM_UNUSED_RULE,
  MS_PROBLEM_NEGATIVE_HITS,
  MS_PROBLEM_NO_COOLDOWN,
  MS_PROBLEM_MISSING_PICTURE,
  MS_PROBLEM_OFF_TARGET,
} MsProblemCode;

typedef struct {
  MsColumn *column;
  MsRow row; /* MS_NO_ROW when the column's default is at fault */
  MsProblemCode code;
} MsProblem;

const char *ms_problem_code_name(MsProblemCode code); /* "bad-value" */
bool ms_problem_code_is_error(MsProblemCode code);

/* Errors, then warnings, then missed targets, each by table, row and column. Valid until the next
 * change. */
typedef struct {
  const MsProblem *items;
  guint length, n_errors;
} MsProblems;

MsProblems ms_document_problems(MsDocument *document);

/* The problem reported on this cell, or for MS_NO_ROW on the column's default. */
MsProblemCode ms_cell_problem(const MsColumn *column, MsRow row);

/* The problem that keeps this cell from being used, wherever it lies: on the cell, an ancestor or a
 * cell that its formula reads. Its code is MS_PROBLEM_NONE when the cell is sound. */
MsProblem ms_cell_cause(const MsColumn *column, MsRow row);

/* Plain text, worked out when asked for. The message includes any suggestion. */
char *ms_problem_dup_message(const MsProblem *problem);
char *ms_problem_dup_place(const MsProblem *problem); /* "breeds, row 3 (slime), hp" */

/* Labels for the ways to mend a problem in one step ("Use “slime”"); may be empty. */
GStrv ms_problem_dup_fixes(const MsProblem *problem);
void ms_edit_fix(MsEdit *edit, const MsProblem *problem, guint fix);

/* Off-target warnings come from running fights, so whoever runs them hands them in. Each call
 * replaces the last one's findings. */
typedef struct {
  MsColumn *column;
  MsRow row;
  const char *message;
} MsFinding;

void ms_document_set_findings(MsDocument *document, const MsFinding *findings, guint count);

/* The first of them in the row; its code is MS_PROBLEM_NONE if there is none. */
MsProblem ms_row_missed_target(const MsTable *table, MsRow row);
