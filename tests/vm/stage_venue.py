"""The gym: the box's own Wi-Fi, over simulated radios; the date; a TV and a speaker."""

import signal

from PIL import Image

from tests.vm import images
from tests.vm.screen import Screen

CONNECTIONS = "/etc/NetworkManager/system-connections"
STATUS = "/run/rinkside-hotspot/status"
# Three radios. The second and third are moved away, to be a phone and the router at home.
RADIOS = """
modprobe mac80211_hwsim radios=3 && udevadm settle
ip netns add phone && iw phy phy1 set netns name phone
ip netns add router && iw phy phy2 set netns name router
ip link add docker0 type bridge && ip address add 10.0.0.1/16 dev docker0
systemctl start NetworkManager
nmcli connection add type wifi con-name Home ssid Home wifi-sec.key-mgmt wpa-psk \
    wifi-sec.psk at-home-1 ipv4.method manual ipv4.addresses 192.168.1.20/24
"""


def start_radio(box, who, interface, name, password, more=""):
    network = f'network={{\nssid="{name}"\npsk="{password}"\n{more}}}\n'
    box.call("write", f"/run/{who}.conf", network)
    options = f"-B -i {interface} -c /run/{who}.conf -P /run/{who}.pid"
    box.sh(f"ip netns exec {who} wpa_supplicant {options} >/dev/null 2>&1")


def hotspot(box):
    return dict(line.split("=", 1) for line in (box.call("read", STATUS) or "").split("\n") if line)


def ask(box, request):
    box.sh(f"sudo -u rinkside touch /run/rinkside/hotspot-{request}")
    box.until(lambda: box.call("read", f"/run/rinkside/hotspot-{request}") is None, "the job")
    box.until(lambda: box.unit("ActiveState", "rinkside-hotspot") == "inactive", "its end", 150)


def test_with_no_known_network_a_phone_joins_the_hotspot_which_later_gives_way(box):
    screen = Screen(box)
    box.sh(RADIOS)
    owners = box.sh(f"cat {CONNECTIONS}/Home*")
    box.rewire('build = "ten"\n')
    screen.open_box_menu()
    screen.choose("Address and PIN")
    screen.wait_for("No network")

    box.until(lambda: "name" in hotspot(box), "the hotspot", 200)
    name, password = hotspot(box)["name"], hotspot(box)["password"]
    screen.wait_for(password)
    box.sh(f"sudo -u pi cat {STATUS}", status=1)
    assert box.sh("iw dev wlan0 info").split("channel ")[1].split()[0] in ("1", "6", "11")
    # NetworkManager drops a key that it does not know, and says nothing.
    keyfile = box.sh(f"cat {CONNECTIONS}/rinkside*")
    again = "nmcli --offline connection modify connection.autoconnect no"
    assert box.sh(f"cat {CONNECTIONS}/rinkside* | {again}").split() == keyfile.split()

    ask(box, "yield")
    assert hotspot(box)["password"] == password, "it stayed off with no network to join"

    start_radio(box, "phone", "wlan1", name, password)
    phone = "ip netns exec phone"
    lease = box.sh(f"{phone} busybox udhcpc -i wlan1 -n -q -t 20 -s /bin/true")
    box.sh(f"{phone} ip address add {lease.split('lease of ')[1].split()[0]}/24 dev wlan1")
    box.press("clock")
    screen.wait_for("10.42.0.1")
    assert "dice-hockey" in box.sh(f"{phone} busybox wget -qO- http://10.42.0.1:8080/api/state")

    start_radio(box, "router", "wlan2", "Home", "at-home-1", "mode=2\nfrequency=2437\nproto=RSN\n")
    box.until(lambda: "ssid Home" in box.sh("ip netns exec router iw dev"), "the router")
    ask(box, "yield")
    assert hotspot(box)["name"] == name, "it gave way with a phone on it"
    box.sh("kill $(cat /run/phone.pid)")
    box.until(lambda: not box.sh("iw dev wlan0 station dump"), "the phone to leave")
    ask(box, "yield")
    screen.wait_for("192.168.1.20", 90)

    box.press("undo")
    screen.choose("Own Wi-Fi")
    box.sleep(1)
    box.press("clock", hold=2)
    screen.wait_for(password, 150)
    box.sh("kill $(cat /run/router.pid)")
    assert box.sh(f"cat {CONNECTIONS}/Home*") == owners
    box.sh("systemctl stop NetworkManager wpa_supplicant; modprobe -r mac80211_hwsim")


def test_the_phones_date_becomes_the_systems_and_game_time_does_not_move(box):
    wanted = 2_208_988_800
    box.api("match", "game: rink\nperiod-length: 20:00")
    box.api("events", "start")
    started, pid = box.sleep(0), box.unit("MainPID")
    box.api("page/date", str(wanted))
    box.until(lambda: 0 <= int(box.sh("date +%s")) - wanted < 120, "the date")
    box.api("events", "stop")
    played = box.sleep(0) - started
    minutes, seconds = box.api("match").splitlines()[-1].split()[0].split(":")
    assert abs(int(minutes) * 60 + float(seconds) - played) < 2
    box.api("match", "game: rink")
    assert "2040-01-01" in box.api("history.csv")
    assert box.unit("MainPID") == pid


def on_the_tv(box):
    """The picture that leaves the guest's graphics card, if it is more than a console's text."""
    box.monitor("screendump tv.ppm")
    with Image.open(box.folder / "tv.ppm") as picture:
        return picture.copy() if picture.getcolors(32) is None else None


def test_a_tv_plugged_in_late_shows_the_match_and_a_speaker_sounds_its_goal(box):
    box.sh("mv /root/tv /etc/rinkside/ && modprobe snd-aloop && udevadm settle")
    box.rewire('build = "ten"\nspeaker.device = "plughw:Loopback,0"\n')
    box.api("match", "game: dice-hockey\nhome: Ravens\naway: Otters")
    box.sleep(3)
    box.sh("modprobe virtio-gpu")
    first = box.until(lambda: on_the_tv(box), "a picture")
    box.api("match", "game: rink\nhome: Ravens\naway: Otters")
    box.sh(
        "arecord -q -D plughw:Loopback,1 -f S16_LE -r 48000 -t raw -d 6 /run/heard &>/dev/null &"
    )
    box.api("events", "goal home")
    box.sleep(8)
    assert int(box.sh(r"tr -d '\0' </run/heard | wc -c")) > 48_000, "under half a second of sound"
    settled = on_the_tv(box)
    assert settled not in (first, None)
    settled.save(images.CACHE / "tv.png")

    pid = int(box.sh("pgrep -u rinkside -f firmware_host.tv"))
    peak = int(box.call("read", f"/proc/{pid}/status").split("VmHWM:")[1].split()[0]) / 1024
    print(f"The TV's process peaked at {peak:.1f} MiB.")
    assert peak <= 30
    box.call("kill", pid, signal.SIGKILL)
    box.sh("cat /dev/zero >/dev/fb0", status=None)
    box.until(lambda: on_the_tv(box) is None, "the screen to be wiped", 4)
    box.until(lambda: on_the_tv(box), "the picture to come back")
    box.sh("mv /etc/rinkside/tv /root/")
    box.rewire('build = "ten"\n')
