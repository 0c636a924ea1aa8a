// The Web Share API. A test closes the open sheet with `shareSheet.confirm()` or `.cancel()`.
window.shareSheet = { data: null, acceptsFiles: true };

navigator.canShare = ({ title, text, url, files }) =>
  files?.length ? window.shareSheet.acceptsFiles : Boolean(title ?? text ?? url);

navigator.share = (data) =>
  new Promise((resolve, reject) => {
    const { shareSheet, activation } = window;
    if (shareSheet.data) throw new DOMException("A share is in progress.", "InvalidStateError");
    if (!activation.isActive) throw new DOMException("Transient activation is required.", "NotAllowedError");
    activation.consume();
    if (!navigator.canShare(data)) throw new TypeError("The data cannot be shared.");
    shareSheet.data = data;
    shareSheet.confirm = () => {
      shareSheet.data = null;
      resolve();
    };
    shareSheet.cancel = () => {
      shareSheet.data = null;
      reject(new DOMException("Share canceled.", "AbortError"));
    };
  });
