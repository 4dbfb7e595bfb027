/* Pairs two runs of rows by how alike their cells are. */
#pragma once

#include "exchange/compare/alignment.h"

/* A row that is still to be paired. */
typedef struct {
  MsRow row;
  MsRow after;          /* the nearest paired row above it, as a row of the old table */
  guint hash;           /* of all its cells */
  guint tail;           /* the hash of its name's last word or number */
  const guint32 *cells; /* the hash of each but the key; 0 when blank */
} MsRunEntry;

typedef struct {
  MsAlignment *rows;
  GArray *entries[MS_N_AGES]; /* MsRunEntry, in table order */
  guint n_cells;
  const bool *refers; /* by cell: it names a row, which says more of a row than a number does */
  bool same_key;      /* the rows have one owner, so that little else need agree */
} MsRowRuns;

/* How many cells either of two rows fills, and how many of those are equal. */
typedef struct {
  guint filled, equal;
} MsLikeness;

MsLikeness ms_compare_cells(const guint32 *old, const guint32 *new, guint n_cells);

/* Each lets more rows pair up than the one before. */
typedef enum {
  MS_PASS_EQUAL,    /* those whose content occurs once on each side */
  MS_PASS_BEST_FIT, /* those that are each other's one best fit */
  MS_PASS_IN_ORDER, /* the rest, by a sequence diff */
  MS_N_PASSES
} MsPass;

/* Returns whether running the pass again might pair more. */
bool ms_runs_pair(const MsRowRuns *self, MsPass pass);

/* The entry of the other run that fits one entry best. */
typedef struct {
  guint fit, index; /* the fit is 0 if there is none */
  bool is_tied;
} MsBestFit;

/* By old entry. Pairs nothing. */
MsBestFit *ms_runs_dup_best_fits(const MsRowRuns *self);
