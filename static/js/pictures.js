// Shrinks a photo before it is sent. The server does it again, so the original will do whenever this fails.
import { notify } from "./page.js";

const MEGABYTE = 1024 * 1024;
// As in `games/limits.py`.
const LARGEST = 30 * MEGABYTE;
// Other kinds may be animated, transparent, or drawn in thin lines.
const PHOTO = /^image\/(jpeg|heic|heif)$/;

async function shrink(file, longestSide) {
  const bitmap = await createImageBitmap(file, { imageOrientation: "from-image" });
  const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.round(bitmap.width * scale), Math.round(bitmap.height * scale));
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  // A phone that is short of memory draws nothing, and does not say so.
  const [, , , opacity] = context.getImageData(canvas.width - 1, canvas.height - 1, 1, 1).data;
  if (opacity === 0) return file;
  const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
  return jpeg.size < file.size ? new File([jpeg], file.name, { type: jpeg.type }) : file;
}

/** The file to send, or null once its user has been told that it is too large. With no `longestSide` it is not shrunk. */
export async function readyToSend(file, longestSide) {
  let picture = file;
  if (longestSide && PHOTO.test(file.type) && file.size > MEGABYTE) {
    picture = await shrink(file, longestSide).catch(() => file);
  }
  if (picture.size <= LARGEST) return picture;
  notify(document.body.dataset.pictureTooLarge);
  return null;
}
