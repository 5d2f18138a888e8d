#pragma once

#include <adwaita.h>

/* Each process has one window, so that a second start keeps its own folder, language and options. */
AdwApplication *application_new (void);
