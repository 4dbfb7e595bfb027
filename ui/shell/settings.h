/* What is remembered from one run to the next. */
#pragma once

#include <gio/gio.h>

/* The application's settings, which live as long as it does. */
GSettings *ms_settings_get(void);

/* The projects opened or saved lately that still exist, latest first. */
GStrv ms_settings_dup_recent(void);
void ms_settings_add_recent(const char *path);

/* Where a project was last exported, and how. Returns false if it never was. */
gboolean ms_settings_get_export(const char *project, char **format, char **folder);
void ms_settings_set_export(const char *project, const char *format, const char *folder);

/* A path for people, with "~" for their home. */
char *ms_dup_shown_path(const char *path);
