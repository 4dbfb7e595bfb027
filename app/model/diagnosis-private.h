/* A closer look at one problem, for its message and its fixes. */
#pragma once

#include "model/document-private.h"

/* Its pointers last until the document is next read. */
typedef struct {
  const char *text;         /* the cell, or the formula that failed, as typed */
  MsRow holder;             /* where that text is */
  bool computed;            /* the trouble is with a formula's run or result */
  MsFault fault;            /* if a formula is at fault */
  MsValue value;            /* else what the column could not take */
  const char *unknown;      /* the name that was not found, if any */
  const char *suggestion;   /* the name that it most resembles, if any */
  const char *unknown_part; /* the first of several in a list that is not found either */
  bool is_several;          /* `unknown` is several names, with the wrong mark between them */
} MsDiagnosis;

MsDiagnosis ms_diagnose(const MsProblem *problem);

/* The names in a text such as "a, b" or "a / b", and how many of them the column takes. */
GStrv ms_text_dup_parts(const char *text);
guint ms_column_count_known(const MsColumn *column, char **names);
