; What the installer and the starter have in common. packaging/windows/build defines the capitals.
Target amd64-unicode
Name Chalknet
OutFile "${OUTPUT}"
Icon "${ICON}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Chalknet
VIAddVersionKey FileDescription Chalknet
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"
