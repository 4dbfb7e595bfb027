/* The type for a column that nobody declared: the narrowest one that loses nothing, so that "007",
 * "0x1F" and a 25-digit id stay text. */
#pragma once

#include "model/edit.h"

/* Starts as {0}. */
typedef struct {
  guint ruled_out; /* a bit for each MsType */
  guint n_values;
} MsInference;

/* Takes one cell as typed into account. NULL, "" and "=none" say nothing about the type. */
void ms_inference_add(MsInference *inference, const char *text);

/* One of int, number, bool, roll, color and text; text when there was no value. */
MsType ms_inference_type(const MsInference *inference);

/* Gives one of the user's columns the type that its cells call for. Add the column as text, fill
 * it, then call this. Nothing is resolved. */
void ms_edit_infer_column_type(MsEdit *edit, MsColumn *column);
