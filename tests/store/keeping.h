/* A keeper's calls, made to wait for their results. */
#pragma once

#include "store/keeper.h"

MsKeeper *ms_test_open(const char *path, MsRecovered *recovered, GError **error);

/* Saving starts with `result` NULL, and is waited for by finishing. */
void ms_test_start_saving(MsKeeper *keeper, const char *path, GAsyncResult **result);
bool ms_test_finish_saving(MsKeeper *keeper, GAsyncResult **result, GError **error);
