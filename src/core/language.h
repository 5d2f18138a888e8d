#pragma once

/* Takes the user's locale and finds the translations. Call it first in main(). */
void language_init (void);
