// The service worker: it shows an alert, and opens its game. It has no part in loading pages.

const HOME = new URL("../../", location.href);

// The checks know a page's types, which can't be loaded beside a worker's.
const worker = /** @type {any} */ (self);

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, tag } = event.data.json();
  const icon = new URL("static/icon.png", HOME).href;
  // By its tag it replaces that of the same table's last turn.
  event.waitUntil(worker.registration.showNotification(title, { body, tag, icon, renotify: true }));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(new URL(`turn/${event.notification.tag}`, HOME).href));
});
