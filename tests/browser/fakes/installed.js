// Safari sets this in an app on the Home Screen or in the Dock.
navigator.standalone = true;
