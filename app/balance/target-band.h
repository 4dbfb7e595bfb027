/* The bands that the results of a breed, an encounter or a run should lie in. */
#pragma once

#include "balance/matchup.h"
#include "balance/summary.h"
#include "model/problem.h"

/* NULL if the table has none for this measure. */
MsColumn *ms_target_column(const MsTable *table, MsMeasure measure);

/* A row's band, in the measure's shown unit; false if it has none. */
bool ms_target_band(const MsTable *table, MsRow row, MsMeasure measure, MsBand *band);

/* Likewise for a match-up, which may be NULL. A band is meant only for its row alone, against the
 * player and level that the row itself chooses. */
bool ms_matchup_target(const MsMatchup *matchup, MsDocument *document, MsMeasure measure,
                       MsBand *band);

/* Whether it has the columns for them. */
bool ms_table_has_targets(const MsTable *table);

/* False when no row can have a band. It resolves nothing. */
bool ms_target_is_possible(const MsTable *table);

bool ms_row_has_target(const MsTable *table, MsRow row);

/* The MsRow of each row that has a band and is not abstract, in order. */
GArray *ms_target_dup_rows(const MsTable *table);

/* NAN lies outside every band. */
bool ms_band_is_missed(MsBand band, MsMeasure measure, double value);

/* A sentence on how the result lies outside the band. It names the player and the level. */
char *ms_band_dup_miss(MsBand band, MsMeasure measure, const MsSummary *summary);

/* Why a result jumps over its target, and what to do about it. */
const char *ms_target_jump_advice(MsMeasure measure);

/* An array of MsFinding that owns its messages. */
GArray *ms_findings_new(void);

/* Adds a finding for each band that the row misses. Without a summary, `failure` says why the row
 * could not fight, which misses its first band. */
void ms_target_judge(const MsTable *table, MsRow row, const MsSummary *summary, const char *failure,
                     GArray *findings);
