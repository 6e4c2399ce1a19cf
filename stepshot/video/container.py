"""Opens a video file, and nothing that the file may point to."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Discard, Disposition

from stepshot.errors import BadInput
from stepshot.video import limits, mp4

# FFmpeg picks a reader by a file's content, and some (HLS, DASH, concat, SDP) open whatever the content
# names. These do not: "mov" follows references to other files only under enable_drefs.
SELF_CONTAINED_FORMATS = "mov,matroska,avi,mpegts,mpeg,asf,flv,dv,mxf,ogg"
OPEN_OPTIONS = {"format_whitelist": SELF_CONTAINED_FORMATS, "protocol_whitelist": "file", "enable_drefs": "0"}
DECODER_OPTIONS = {"max_pixels": str(limits.MAX_VIDEO_PIXELS)}


@dataclass(frozen=True)
class Video:
    """An open file and its main video stream."""

    path: Path
    container: InputContainer
    stream: av.VideoStream

    def packets(self, *other_streams: av.stream.Stream) -> Iterator[av.Packet]:
        """The timed packets from the current position to the end, or to where the file stops making sense."""
        with suppress(av.FFmpegError):
            for packet in self.container.demux(self.stream, *other_streams):
                if packet.pts is not None:
                    yield packet

    @property
    def is_mp4(self) -> bool:
        """QuickTime files count too: the formats are one in all that matters here."""
        return "mp4" in self.container.format.name

    @property
    def is_mpeg_stream(self) -> bool:
        """These have no header and no index, and their clock may jump."""
        return self.container.format.name in ("mpeg", "mpegts")


@contextmanager
def open_video(path: Path) -> Iterator[Video]:
    with _open_container(path) as container:
        stream = _main_stream(path, container)
        for other in container.streams:
            if other.index != stream.index:
                other.discard = Discard.all
        # More threads cost more processor time in all, and make a packet's error surface packets later.
        stream.codec_context.thread_count = 1
        stream.codec_context.options = dict(DECODER_OPTIONS)
        yield Video(path, container, stream)


def _open_container(path: Path) -> InputContainer:
    if not path.is_file():
        raise BadInput(path, "is not a regular file" if path.exists() else "no such file; check the path")
    limits.check_bytes(path)
    try:
        # The prefix keeps a name such as "concat:a.mp4" from being read as an address.
        return av.open(
            f"file:{path}", container_options=OPEN_OPTIONS, options=DECODER_OPTIONS, metadata_errors="replace"
        )
    except PermissionError as error:
        raise BadInput(path, "cannot be read: permission denied") from error
    except av.FFmpegError as error:
        raise BadInput(path, _why_unreadable(path)) from error


def _why_unreadable(path: Path) -> str:
    if path.stat().st_size == 0:
        return "is empty; copy it from the camera again"
    if mp4.lacks_index(path):
        return (
            "has no index (moov atom), as the recording or the copy was interrupted; "
            "copy it again, or repair it with a tool such as untrunc"
        )
    return "is not a video in a known format (MP4, MOV, MKV, WebM, AVI, MTS, ...); give the camera's own file"


def _main_stream(path: Path, container: InputContainer) -> av.VideoStream:
    moving = [
        stream for stream in container.streams.video if Disposition.attached_pic not in stream.disposition
    ]
    if not container.streams:
        raise BadInput(path, _why_unreadable(path))
    if not moving:
        content = "only audio" if container.streams.audio else "no video"
        raise BadInput(path, f"holds {content}; give the file with the pictures")
    decodable = [stream for stream in moving if stream.codec_context is not None]
    if not decodable:
        raise BadInput(path, "uses a video codec that cannot be decoded; export it as H.264 or HEVC")
    stream = max(decodable, key=lambda stream: stream.width * stream.height)
    limits.check_pixels(path, stream.width, stream.height, limits.MAX_VIDEO_PIXELS)
    return stream
