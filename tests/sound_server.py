"""A private PulseAudio server whose sound card is a null sink, and a recording of all that it plays."""
import subprocess
from pathlib import Path

import numpy as np
from desktop import wait_for

RATE = 48000


def write_sound(path, samples, rate=RATE):
    """samples are floats, with a column for each channel. A WAV file keeps them exactly."""
    samples = np.asarray(samples, "<f4").reshape(len(samples), -1)
    codec = ["-c:a", "pcm_f32le"] if path.suffix == ".wav" else []
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "f32le", "-ar", str(rate), "-ac", str(samples.shape[1]),
                    "-i", "-", *codec, f"file:{path}"], input=samples.tobytes(), check=True)
    return path


class SoundServer:
    def __init__(self, folder):
        folder = Path(folder)
        self.address, self.recording = f"unix:{folder}/socket", folder / "recording"
        self.env = {"PATH": "/usr/bin:/bin", "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder),
                    "PULSE_SERVER": self.address, "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus",
                    "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder}/no-bus"}
        self.server = subprocess.Popen(
            ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no",
             "--high-priority=no", "--disable-shm=yes",
             "-L", f"module-null-sink sink_name=card format=float32le rate={RATE} channels=2 norewinds=1",
             "-L", f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"],
            env=self.env, stderr=subprocess.DEVNULL)
        wait_for(lambda: self.control("list", "short", "sinks"), "the sound server")
        with self.recording.open("wb") as file:
            self.recorder = subprocess.Popen(
                ["parec", "--device=card.monitor", "--format=float32le", f"--rate={RATE}", "--latency-msec=20"],
                env=self.env, stdout=file, stderr=subprocess.DEVNULL)
        wait_for(lambda: len(self.heard()), "the recording to start")

    def control(self, *arguments):
        return subprocess.run(["pactl", *arguments], env=self.env, capture_output=True, text=True).stdout

    def heard(self, since=0):
        """Pairs of left and right."""
        data = self.recording.read_bytes()
        return np.frombuffer(data, "<f4", len(data) // 8 * 2).reshape(-1, 2)[since:]

    def wait_for_silence(self):
        """Gives how much has been heard by then."""
        start = len(self.heard())
        wait_for(lambda: len(new := self.heard(start)) > RATE // 2 and not new[-RATE // 2:].any(), "silence")
        return len(self.heard())

    def close(self):
        for process in (self.recorder, self.server):
            process.kill()
            process.wait()
