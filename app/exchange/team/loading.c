#include "exchange/team/loading.h"

#include "model/problem.h"

#include <glib/gstdio.h>

void ms_loading_clear(MsLoading *loading) {
  g_clear_object(&loading->document);
  g_clear_pointer(&loading->origin, ms_origin_free);
  g_clear_error(&loading->error);
}

bool ms_is_empty_file(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) == 0 && (S_ISREG(status.st_mode) || S_ISCHR(status.st_mode)) &&
         status.st_size == 0;
}

static gpointer load(gpointer data) {
  MsLoading *loading = data;
  loading->document = loading->optional && ms_is_empty_file(loading->path)
                          ? ms_document_new()
                          : ms_project_load(loading->path, &loading->origin, &loading->error);
  if (loading->document && loading->resolve)
    ms_document_problems(loading->document);
  return NULL;
}

bool ms_load_together(MsLoading *const *loadings, GError **error) {
  g_autoptr(GPtrArray) threads = g_ptr_array_new();
  for (guint i = 0; loadings[i]; i++)
    g_ptr_array_add(threads, g_thread_new("load", load, loadings[i]));
  for (guint i = 0; i < threads->len; i++)
    g_thread_join(threads->pdata[i]);
  for (guint i = 0; loadings[i]; i++) {
    if (!loadings[i]->document) {
      g_propagate_error(error, g_steal_pointer(&loadings[i]->error));
      return false;
    }
  }
  return true;
}
