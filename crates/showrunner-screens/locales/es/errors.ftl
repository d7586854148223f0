### Errores de cualquier juego.

error-stale-backlog = Ese paso ya no está bloqueado; vuelve a mirar los pendientes.
error-port-conflict = Alguien más cambió esto al mismo tiempo; inténtalo de nuevo.
error-port-member-left = Ese miembro salió del servidor.
error-bad-locale = Eso no es un código de idioma; indica uno como en, es o pt-BR.
error-stale-edit = La temporada cambió desde que se mostró eso, así que no se hizo nada; vuelve a mirarla.
error-role-being-made = Puede que ya se esté creando un rol con ese nombre; inténtalo de nuevo en un minuto.
error-stale-season = Esa temporada ya terminó; vuelve a mirar los elencos.

error-record-bad-id = Un id puede tener como máximo { $limit } bytes y ningún carácter NUL; usa uno más corto.
error-record-unreadable = El registro { $key } no se puede leer ({ $reason }); restáuralo de una copia de seguridad.
error-record-newer-format = El registro { $key } tiene el formato { $format }, que es más reciente que este; actualiza showrunner.
error-record-not-damaged = El registro { $key } no está dañado, así que se queda como está.
error-record-unwritable = El registro { $key } no se puede escribir como JSON ({ $reason }); revisa cómo se serializan sus id.

error-backup-too-large = Una copia de seguridad puede ocupar como máximo { $limit } MB; comprueba que sea el archivo correcto.
error-backup-malformed = Esto no es una copia de seguridad completa de Showrunner: falla en la línea { $line }, columna { $column }.
error-backup-newer-format = La copia de seguridad tiene el formato { $format }, que es más reciente que este; actualiza showrunner.
error-backup-repeated = La copia de seguridad contiene dos veces el registro { $key }; haz una nueva.
error-backup-io = No se puede usar el archivo de la copia de seguridad: { $reason }.
error-backup-left-out = Este servidor quedó fuera de la copia de seguridad: { $reason }.
error-backup-guild-not-empty = Este servidor ya tiene datos; bórralos primero y luego restaura la copia de seguridad.
