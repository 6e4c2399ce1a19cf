"""Makes small videos and photos. Each frame shows its own number, as a row of black and white bars."""

from fractions import Fraction

import av
import numpy as np
from PIL import ExifTags, Image

from stepshot.video.decode import read_frames
from stepshot.video.index import frame_index
from stepshot.video.recording import probe_recording

RATE = 25
BITS = 8
X264 = {"x264-params": "keyint=10:scenecut=0:bframes=3:b-adapt=0"}
X265 = {"x265-params": "keyint=10:scenecut=0:bframes=3:b-adapt=0:log-level=none:pools=none", "preset": "fast"}


def numbered(number):
    rgb = np.random.default_rng(number).integers(96, 160, (64, 128, 3), np.uint8)
    rgb[:32] = np.repeat([255 * (number >> bit & 1) for bit in range(BITS)], 16)[:, None]
    return rgb


def number_of(frame):
    bars = frame.pixels(BITS, 8)[1, :, 1] > 128
    return sum(int(on) << bit for bit, on in enumerate(bars))


def marked():
    """Grey, with a red square at the top left."""
    rgb = np.full((64, 128, 3), 128, np.uint8)
    rgb[:32, :32] = (255, 0, 0)
    return rgb


def red_corner(rgb):
    rgb = np.asarray(rgb)
    corners = {"top left": (2, 2), "top right": (2, -3), "bottom left": (-3, 2), "bottom right": (-3, -3)}
    [name] = [name for name, place in corners.items() if rgb[place][0] > 200]
    return name


def film(path, pictures=40, *, codec="libx264", options=None, ticks=None, muxer=None, tags=None, **settings):
    """Writes `pictures`: a count of numbered ones, RGB arrays or frames. `ticks` are in 1/RATE s.

    `prepare(container, stream)` may add to the file; other settings go to the encoder.
    """
    if isinstance(pictures, int):
        pictures = [numbered(number) for number in range(pictures)]
    frames = [av.VideoFrame.from_ndarray(p, "rgb24") if isinstance(p, np.ndarray) else p for p in pictures]
    prepare = settings.pop("prepare", lambda container, stream: None)
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(f"file:{path}", "w", container_options=muxer or {}) as container:
        container.metadata.update(tags or {})
        options = options or {"libx264": X264, "libx265": X265}.get(codec, {"g": "10"})
        stream = container.add_stream(codec, RATE, options=options)
        size = {"width": frames[0].width, "height": frames[0].height}
        for name, value in {**size, "pix_fmt": "yuv420p", "thread_count": 1, **settings}.items():
            setattr(stream.codec_context, name, value)
        prepare(container, stream)
        for frame, tick in zip(frames, ticks or range(len(frames)), strict=True):
            frame.pts, frame.time_base = tick, Fraction(1, RATE)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def add_silence(container, seconds):
    sound = container.add_stream("aac", 8000, layout="mono")
    frame = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * seconds), np.float32), "fltp", "mono")
    frame.sample_rate, frame.pts = 8000, 0
    container.mux(sound.encode(frame) + sound.encode())


def photograph(path, rgb, *, taken=None, fraction=None, orientation=1, **options):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (35.0, 1.0, 2.0)
    dates = {ExifTags.Base.DateTimeOriginal: taken, ExifTags.Base.SubsecTimeOriginal: fraction}
    exif.get_ifd(ExifTags.IFD.Exif).update({tag: value for tag, value in dates.items() if value})
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(rgb).save(path, exif=exif, **options)
    return path


def clip_of(path):
    [clip] = probe_recording([path])
    return clip


def all_frames(path):
    clip = clip_of(path)
    return list(read_frames(clip, frame_index(clip).times_s))


def packet_spans(path):
    """Each video packet's position and size in the file, by the number of its frame."""
    with av.open(path) as container:
        return {
            round(packet.pts * packet.time_base * RATE): (packet.pos, packet.size)
            for packet in container.demux(video=0)
            if packet.size
        }


def overwrite(path, position, content):
    with path.open("r+b") as file:
        file.seek(position)
        file.write(content)
