/* A row of the import dialog in which a stat is typed. */
#pragma once

#include "model/schema.h"

#include <adwaita.h>

#define MS_TYPE_STAT_ROW (ms_stat_row_get_type())
G_DECLARE_FINAL_TYPE(MsStatRow, ms_stat_row, MS, STAT_ROW, AdwActionRow)

/* `stat` is the name of a column of breeds and players. The row emits "typed" at each change. */
MsStatRow *ms_stat_row_new(const char *stat, int width_chars);
GtkEntry *ms_stat_row_entry(MsStatRow *self);

/* Copies what is typed into a name map, from which a blank removes the stat. */
void ms_stat_row_store(MsStatRow *self, GHashTable *map);

/* Shows what the map has for the stat, or else the placeholder. */
void ms_stat_row_show(MsStatRow *self, GHashTable *map, const char *placeholder);
