/** Browsers make no click of a tap while another finger is down, and in this game a thumb usually is. */
export function clickDespiteThumbs(): void {
  let several = false;
  window.addEventListener('touchstart', ({ touches }) => (several = touches.length > 1), { passive: true });
  window.addEventListener('touchend', ({ changedTouches }) => {
    if (!several) return;
    for (const { target, clientX, clientY } of changedTouches) {
      const button = target instanceof Element ? target.closest<HTMLElement>('button, summary') : null;
      if (button?.contains(document.elementFromPoint(clientX, clientY))) button.click();
    }
  });
}
