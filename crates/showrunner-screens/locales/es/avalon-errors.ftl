### Lo que Avalon puede rechazar o advertir, y los roles y modos que nombra.

avalon-role-merlin = Merlín
avalon-role-percival = Percival
avalon-role-servant = Siervo leal
avalon-role-assassin = Asesino
avalon-role-morgana = Morgana
avalon-role-mordred = Mordred
avalon-role-oberon-standard = Oberón
avalon-role-oberon-chaos = Oberón (caos)
avalon-role-lunatic = Lunático
avalon-role-brute = Bruto
avalon-role-minion = Esbirro
avalon-role-tristan = Tristán
avalon-role-isolde = Isolda
avalon-role-mordred-assassin = Mordred asesino
avalon-role-hitberon = Hitberón
avalon-role-melron = Melron
avalon-role-moregano = Moregano
avalon-role-merlin-pure = Merlín puro
avalon-role-good-lancelot = Lancelot del bien
avalon-role-evil-lancelot = Lancelot del mal
avalon-role-guinevere = Ginebra
avalon-role-troublemaker = Alborotador
avalon-role-trickster = Embaucador
avalon-role-cleric = Clérigo
avalon-role-revealer = Revelador

avalon-mode-standard = modo Normal
avalon-mode-decoy = modo Señuelo
avalon-mode-split-intel = modo Información dividida
avalon-mode-oberon-split-intel = modo Información dividida con Oberón

avalon-token-lady-of-the-lake = Dama del Lago
avalon-token-lady-of-the-sea = Dama del Mar
avalon-token-ref-of-the-rain = Árbitro de la Lluvia
avalon-token-sire-of-the-sea = Señor del Mar
avalon-target-merlin = Merlín
avalon-target-lovers = Tristán e Isolda
avalon-target-guinevere = Ginebra
avalon-target-cleric = el Clérigo

warning-deal-percival-without-morgana = Sin Morgana, nadie puede confundir a Percival.
warning-deal-morgana-without-percival = Sin Percival, Morgana no tiene a quién confundir.
warning-deal-percival-without-merlin = Sin Merlín, Percival no tiene a quién proteger.
warning-deal-lady-under-seven-players = La Dama del Lago está pensada para 7 jugadores o más.
warning-deal-mordred-with-chaos-oberon = Tanto Mordred como Oberón (caos) se ocultan de Merlín.
warning-deal-unknown-key = La clave «{ $key }» es desconocida y se ignora.
warning-deal-no-check-to-fool = Sin una Dama, el Árbitro, el Señor o el Clérigo, el { $role } no tiene a quién engañar.

error-avalon-channel-busy = Este canal ya tiene una partida de Avalon; termínala, cancélala o usa otro canal.
error-avalon-unknown-game = Esa partida ya no existe; abre una nueva.
error-avalon-already-started = La partida ya empezó.
error-avalon-not-started = La partida aún no ha empezado.
error-avalon-already-joined = Ya te uniste.
error-avalon-not-joined = No te has unido a esta partida.
error-avalon-timer-out-of-range = Un temporizador debe durar entre 10 segundos y 7 días.
error-avalon-no-timers = Esta partida no tiene temporizadores ni recordatorios.
error-avalon-knows-another-seat = Conoces los secretos de otro asiento de esta partida, así que solo puedes volver a ese.
error-avalon-unknown-offer = Esa oferta ya no está vigente.
error-move-already-seated = { $player } ya tiene asiento en esta partida.
error-avalon-lobby-full = Los { $limit } asientos están ocupados.

error-move-not-seated = No estás jugando en esta partida.
error-move-game-over = La partida terminó.
error-move-stale = Eso responde al paso { $given }, pero la partida va por el paso { $current }: usa el mensaje más reciente.
error-move-wrong-move = Este paso no pide ese tipo de jugada.
error-move-not-your-move = No te toca jugar.
error-move-already-moved = Ya respondiste, y vale tu primera respuesta.
error-move-wrong-team-size = Esta misión requiere un equipo de { $needed }, no de { $given }.
error-move-repeated-player = { $player } está dos veces en el equipo.
error-move-unknown-player = { $player } no está jugando en esta partida.
error-move-card-not-allowed = Tu rol no puede jugar esa carta en esta misión: juega la otra.
error-move-target-is-self = Elige a alguien que no seas tú.
error-move-held-the-lady = { $player } ya tuvo a la Dama del Lago: elige a otra persona.
error-move-held-the-token = { $player } ya tuvo la carta «{ $token }»: elige a otra persona.
error-move-not-on-the-team = { $player } no está en el equipo: elige a alguien que sí esté.
error-move-target-not-in-play = Esta partida se juega sin { $target }: elige otro objetivo.
error-move-wrong-number-named = { $count ->
    [one] Un ataque contra { $target } señala a un jugador.
   *[other] Un ataque contra { $target } señala a dos jugadores distintos.
  }
error-move-role-not-on-offer = { $role } no está entre los roles que se pueden nombrar.

error-deal-too-few-players = Avalon necesita de { $min } a { $max } jugadores, no { $count }.
error-deal-too-many-players = Avalon necesita de { $min } a { $max } jugadores, y hay más.
error-deal-repeated-player = Los asientos { $first } y { $second } tienen al mismo jugador. Incluye a cada jugador una sola vez.
error-deal-too-many-evil-roles = Hay { $chosen } roles del mal elegidos para { $seats } asientos del mal. Quita un rol o añade jugadores.
error-deal-role-needs-seven-players = El rol de { $role } necesita 7 jugadores o más. Quita el rol o añade jugadores.
error-deal-modes-clash = No se pueden activar a la vez el { $mode } y el { $other }. Elige uno.
error-deal-mode-needs-merlin = El { $mode } necesita a Merlín. Incluye a Merlín o desactiva el modo.
error-deal-no-visible-evil = No hay jugadores del mal visibles: Mordred, Oberón (caos) o ambos los ocultan todos a Merlín. No se puede usar el modo Información dividida con estos roles. Desactívalo o cambia los roles.
error-deal-mode-needs-standard-oberon = El modo Información dividida con Oberón necesita al Oberón normal. Inclúyelo o desactiva el modo.
error-deal-ring-too-small = El Anillo del mal necesita 3 jugadores del mal además de Oberón, y tendría { $count }. Añade jugadores, quita a Oberón o desactiva el anillo.
error-deal-wrong-evil-count = Una mesa de este tamaño tiene { $needed } jugadores del mal, pero los roles incluyen { $given }.
error-deal-repeated-role = Solo un jugador puede ser { $role }.
error-deal-roles-contradict-config = Los roles de la mesa no son los que elige la configuración.
error-deal-invalid-assassin = Con Merlín, la tarea de asesinar es del Asesino o, sin esa carta, de un jugador del mal que conozca a los demás, y no de Morgana si está Moregano. Sin Merlín ni otro objetivo no es de nadie.
error-deal-intel-missing = El { $mode } está activado, pero no se han indicado todos los jugadores que muestra a Merlín.
error-deal-intel-unexpected = Se han indicado grupos o un señuelo que el { $mode } no usa.
error-deal-invalid-certain-group = El grupo de Mal seguro contradice los roles: debe tener el número correcto de jugadores del mal distintos, todos visibles para Merlín y ninguno en la pareja mixta.
error-deal-invalid-mixed-evil = La pareja mixta contradice los roles: su miembro del mal debe ser visible para Merlín, y ser Oberón en el modo Información dividida con Oberón.
error-deal-invalid-mixed-good = La pareja mixta contradice los roles: su miembro del bien debe ser del bien y no ser Merlín.
error-deal-invalid-decoy = El señuelo contradice los roles: debe ser un jugador del bien que no sea Merlín.
error-deal-invalid-ring = Solo se indica un anillo con el Anillo del mal activado, y debe incluir una vez a cada jugador del mal salvo a Oberón.
error-deal-leader-not-seated = El primer líder debe ser uno de los jugadores.
error-deal-illegal-history = La partida guardada incumple las reglas en el paso { $step }.
error-deal-too-many-good-roles = Hay { $chosen } roles del bien elegidos para { $seats } asientos del bien. Quita un rol o añade jugadores.
error-deal-role-needs-role = { $role } necesita a { $other }. Incluye ambos roles o quita a { $role }.
error-deal-roles-clash = { $role } no se puede repartir junto con { $other }. Elige uno.
error-deal-mode-excludes-role = El { $mode } no se puede usar con { $role }. Quita el rol o desactiva el modo.
error-deal-tokens-clash = Las cartas «{ $token }» y «{ $other }» no pueden estar en juego a la vez. Elige una.
error-deal-quiz-needs-merlin = La adivinanza de Merlín necesita a Merlín. Inclúyelo o desactiva la adivinanza.
error-deal-nobody-can-strike = Nadie puede ser el asesino: { $roles } ocupan los asientos del mal. Hace falta un jugador del mal que conozca a los demás, y que no sea Morgana si está Moregano. Quita un rol o añade jugadores.
error-deal-ring-leaves-out = El Anillo del mal necesita 3 jugadores del mal, y { $role } no forma parte de él. Añade jugadores, quita el rol o desactiva el anillo.
error-deal-invalid-false-sight = Melron y Moregano, y nadie más, necesitan cada uno una lista falsa: otros jugadores, tantos como ve Merlín o Morgana, y con las mismas etiquetas.
error-deal-invalid-loyalty-deck = Solo se indica un mazo de lealtad con los Lancelot, y debe tener 2 cambios y 3 cartas en blanco.
error-deal-invalid-disguise = Solo se indica un disfraz con el Alborotador y la Dama del Mar, y debe ser un rol del mal en juego que no sea el Embaucador.
